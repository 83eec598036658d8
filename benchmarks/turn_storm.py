"""Storm in exact mode: `turn_storm.py MODEL FORMULA` prints seconds and the value."""

import sys
import time

import stormpy

start = time.perf_counter()
program = stormpy.parse_prism_program(sys.argv[1])
(formula,) = stormpy.parse_properties(sys.argv[2], program)
model = stormpy.build_model[stormpy.Rational](program, [formula])
environment = stormpy.environments.exact()
environment.solver().min_max().method = stormpy.environments.MinMaxMethod.TOPOLOGICAL
result = stormpy.model_checking(model, formula, only_initial_states=True, environment=environment)
print(time.perf_counter() - start, result.get_value(model.initial_states[0]))

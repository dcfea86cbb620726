"""Prints the keys and answers of bc47f7f's questions, for so many seeds. Run it in that release."""

import json
import sys

from muppetnb.classroom.practice.exercises import exercise
from muppetnb.classroom.skills import SKILLS

questions = [
    exercise(skill, level, seed)
    for skill in SKILLS
    for level in (1, 2, 3)
    for seed in range(int(sys.argv[1]))
]
print(json.dumps({each.key: float(each.problem.answer) for each in questions}, indent=0))

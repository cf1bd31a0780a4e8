"""Reading the answer that a person or a model gave in free text.

`read_amount` (numeric.py), `read_choice` (choices.py), `read_phrase` (phrases.py) and `read_premise` (premise.py) each
take a raw reply and return what it commits to, or a `Blank`. None of them is told which answer is the right one.
"""

"""Typed quizzes: every line is placed, or the import stops at it."""

import pytest

Q1, Q2, FACT = "Which metal is liquid?", "Which bird swims?", "All ponds are wet."
CHOICES = [(Q1, ("iron", "mercury"), "mercury"), (Q2, ("swan", "wren"), "swan")]
UNKEYED = [(question, options, None) for question, options, _ in CHOICES]
OPEN = [(question, (), key) for question, _, key in CHOICES]
BARE = [(Q1, (), None), (Q2, (), None)]

READ = {
    "bare options": (f"{Q1}\niron\nmercury\n\n{Q2}\nswan\nwren\n", UNKEYED),
    "bullets": (f"# Quiz\n\n{Q1}\n- iron\n- mercury ✓\n\n{Q2}\n- swan ✓\n- wren\n", CHOICES),
    "numbered, bare options": (f"1. {Q1}\niron\n*mercury\n2. {Q2}\n*swan\nwren\n", CHOICES),
    "numbered options": (f"{Q1}\n1) iron\n2) mercury\nAnswer: 2\n\n{Q2}\n1) swan\n2) wren\nAnswer: 1", CHOICES),
    "gift": (f"// one\n::Q1:: {Q1} {{~iron#No =mercury}}\n\n$CATEGORY: x\n{Q2} {{\n=swan\n~wren\n}}\n", CHOICES),
    "gift, open": (f"{Q1}{{=mercury =Hg}}\n\n{Q2} {{=swan}}", OPEN),
    "gift, others": (
        "Lead floats.{F}\n\nWhat is 1\\=x?{#1:0}\n\nA {=swan ~wren} swims.",
        [
            ("Lead floats.", ("True", "False"), "False"),
            ("What is 1=x?", (), "1"),
            ("A _____ swims.", *CHOICES[1][1:]),
        ],
    ),
    "key first": (
        f"\nb\n{FACT}\n{Q1}\nA.iron\nB.mercury\n\na\n{FACT}\n{Q2}\nA.swan\nB.wren\n",
        [(f"{FACT}\n{question}", options, key) for question, options, key in CHOICES],
    ),
    "premises": (f"{FACT}\n{Q1}\n\n{FACT}\n{Q2}\n", [(f"{FACT}\n{q}", (), None) for q in (Q1, Q2)]),
    "headings": (f"Metals\n\n{Q1}\n\nBirds (2 points)\n{Q2}\n", BARE),
    "keys by place": (f"Nature\n{Q1}\n{Q2}\n\nAnswer key\n1. mercury\n2. swan\n", OPEN),
    "keys without numbers": (f"1. {Q1}\n2. {Q2}\n\nAnswers:\nmercury\nswan\n", OPEN),
    "keys on one line": (f"1. {Q1}\na) iron\nb) mercury\n2. {Q2}\na) swan\nb) wren\n\nAnswers: 1-b, 2-a", CHOICES),
    "numbers restart": (f"Part A\n1. {Q1}\n\nPart B\n1. {Q2}\n\nAnswers\nPart A\n1. mercury\nPart B\n1. swan", OPEN),
    "keys for each part": (f"Metals\n1. {Q1}\nAnswers\n1. mercury\n\nBirds\n1. {Q2}\nAnswers\n1. swan", OPEN),
    "answers below labels": (f"{Q1}\nAnswer:\nmercury\nExplanation: It melts.\nEarly.\n\n{Q2}\nAnswer: swan", OPEN),
    "two options a line": (f"1. {Q1}\nA. iron    B. mercury\nKey: B\n2. {Q2}\nA. swan\tB. wren\nKey: A", CHOICES),
    "check boxes": (f"## 1. {Q1}\n\n- [ ] iron\n- [x] mercury\n\n## 2. {Q2}\n\n- [x] swan\n- [ ] wren", CHOICES),
    "numbered answers": (f"Name: ____\nQ1. {Q1}\nA1. mercury\nQ2. {Q2}\nA2. swan", OPEN),
    "brackets": (f"(1) {Q1}\n[Correct answer: mercury; lure: tin]\n(2) {Q2} (lure = hen, correct = swan)", OPEN),
    "wrapped": (
        f"1. So how long would\n100 of them take? __ days\n2. {Q2}",
        [("So how long would 100 of them take? __ days", (), None), BARE[1]],
    ),
    "instruction": (f"{Q1}\nAnswer in one word.\n\n{Q2}", [(f"{Q1}\nAnswer in one word.", (), None), BARE[1]]),
}


@pytest.mark.parametrize("layout", READ)
def test_layouts(imported, layout):
    text, expected = READ[layout]
    assert [(i.question, i.options, i.key and i.key.text) for i in imported(text, name="in.txt")] == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{Q1}\nmercury\n\n{Q2}\nswan\n", 2, "may be an answer"),
        (f"{Q1}\nmercury\n{Q2}\nswan\n", 2, "neither a question"),
        (f"{Q1}\n\nmercury\n\n{Q2}\n\nswan\n", 7, "neither a question"),
        (f"{Q1} - mercury\n{Q2} - swan\n", 1, "may be its answer"),
        (f"{Q1} (mercury)\n{Q2} (swan)\n", 1, "may be its answer"),
        (f"{FACT}\n{Q1}\n{FACT}\n{Q2}\n", 1, "neither a question"),
        (f"Premises\n1. {FACT}\n2. {FACT}\n{Q1}\n", 2, "neither a question"),
        (f"1. {Q1}\n2. {Q2}\nAnswer key\n1. mercury\n2. swan\n3. tin\n", 3, "3 answers do not fit the 2 questions"),
        ("This folder holds our data.\nIt was made in May.\n", 1, "neither a question"),
    ],
)
def test_a_line_that_cannot_be_placed_stops_the_import(imported, text, line, cause):
    assert imported(text, name="in.txt", status=2) == []
    assert cause in imported.said.partition(f"in.txt:{line}: ")[2]

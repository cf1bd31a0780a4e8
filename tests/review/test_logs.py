import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import permutations

import pytest

from itemforge.authoring.review.at_bank import session_at_bank
from itemforge.authoring.review.session import ChangedElsewhere, Session
from itemforge.authoring.review_log.events import Reviewer
from itemforge.errors import ItemforgeError
from tests.review.study import Study, simple
from tests.review.test_assign import TELLING


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path, [simple(n) for n in range(3)])


def test_an_answer_comes_first_and_stays_locked(study):
    session = Session.open(packet := study.assign("ann", "ben")[0])
    with pytest.raises(ItemforgeError, match="before you judge"):
        session.judge("accept")
    session.lock("first", "guess")
    session.judge("accept")
    assert session.undo()
    resumed = Session.open(packet)
    assert (resumed.position, resumed.done, resumed.solve.answer) == (0, 0, "first")
    with pytest.raises(ItemforgeError, match="locked already"):
        resumed.lock("second", "sure")


def test_skipped_questions_return_at_the_end_even_after_reopening(study):
    packet = study.assign("ann", "ben")[0]
    Session.open(packet).skip()
    visited = []
    for _ in range(3):
        session = Session.open(packet)
        visited.append(session.position)
        session.lock("1", "sure")
        session.judge("accept")
    assert visited == [1, 2, 0]


def test_one_who_finishes_early_and_returns_is_asked_the_closing_questions_again(study):
    session = Session.open(study.assign("ann", "ben")[0])
    session.finish("No idea", "none")
    assert session.debriefed
    session.lock("1", "sure")
    assert not session.debriefed


def test_a_last_line_torn_at_any_byte_is_recovered(study):
    packet = study.assign("ann", "ben")[0]
    log = study.fill(packet, note="é }", merge=False).log
    whole = log.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for tail in [*(whole[start:cut] for cut in range(start, len(whole) - 1)), b"\0" * 30]:
        log.write_bytes(whole[:start] + tail)
        session = Session.open(packet)
        assert session.done == 2
        session.judge("accept")
        assert Session.open(packet).done == 3
        assert log.read_bytes().startswith(whole[:start])


def test_a_whole_last_line_without_its_newline_is_kept(study):
    packet = study.assign("ann", "ben")[0]
    log = study.fill(packet, merge=False).log
    log.write_bytes(log.read_bytes().rstrip())
    Session.open(packet).finish("Sums", "none")
    assert Session.open(packet).done == 3


def test_a_whole_last_line_that_is_wrong_is_not_taken_for_torn(study):
    packet = study.assign("ann", "ben")[0]
    log = study.fill(packet, merge=False).log
    whole = log.read_bytes()
    log.write_bytes(whole[:-40] + b"\r\n")
    assert Session.open(packet).done == 2
    log.write_bytes(whole[:-2] + b",}\n")
    with pytest.raises(ItemforgeError, match="damaged at line 6"):
        Session.open(packet)


def test_damage_in_the_middle_is_an_error_and_merges_nothing(run, study):
    packet = study.assign("ann", "ben")[0]
    log = study.fill(packet, merge=False).log
    log.write_bytes(log.read_bytes().replace(b'"verdict"', b'"verd', 1))
    assert "damaged at line 2" in run("review", "open", packet, status=2).stderr
    assert f"{log}:2:" in run("review", "merge", log, status=2).stderr
    assert not (study.root / "reviews" / "logs").exists()


def test_reviewers_at_once_do_not_clash(tmp_path):
    study = Study(tmp_path, [simple(n) for n in range(20)])
    answers = {item.question: item.key.text for item in study.items}

    def work(name):
        session = session_at_bank(tmp_path / "items", name)
        while session.done < session.total:
            with suppress(ChangedElsewhere):
                if not session.solve:
                    session.lock(answers.get(session.question.question, "?"), "sure")
                session.judge("accept", [] if session.question.question in answers else ["unclear"])

    with ThreadPoolExecutor() as pool:  # ben has two windows open
        list(pool.map(work, ["ann", "ben", "ben"]))
    assert [(one.by.name, one.judged, one.assigned) for one in study.summary().screeners] == [
        ("ann", 20, 20),
        ("ben", 20, 20),
    ]
    assert set(study.statuses()) == {"accepted"}


def test_merging_gives_the_same_in_any_order_and_any_number_of_times(study):
    ann, ben = study.assign("ann", "ben")
    session = study.fill(ann, merge=False)
    early = study.root / "early.jsonl"
    early.write_bytes(session.log.read_bytes())
    session.undo()
    session.judge("reject", ["unclear"])
    results = []
    for order in permutations([early, session.log, study.fill(ben, merge=False).log]):
        for file in (study.root / "reviews").glob("logs/*"):
            file.unlink()
        assert sum(study.merge(file).new_events for file in order) == 14
        assert not any(study.merge(file).new_events for file in order)
        results.append(study.summary())
    assert all(result == results[0] for result in results)
    assert sorted(study.statuses()) == ["accepted", "accepted", "disputed"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_survive_mail_and_notepad(run, study, encoding):
    packet = study.assign("ann", per_item=1)[0]
    packet.write_text(json.dumps(json.loads(packet.read_text()), indent=4), encoding, newline="\r\n")
    log = study.fill(packet, merge=False).log
    log.write_text(log.read_text(), encoding, newline="\r\n")
    assert "3 new verdicts" in run("review", "merge", packet.parent).stdout
    assert "nothing new" in run("review", "merge", packet).stdout
    assert set(study.statuses()) == {"accepted"}


def test_a_foreign_file_is_refused_and_the_others_are_merged(run, study, tmp_path_factory):
    other = Study(tmp_path_factory.mktemp("other"), [simple(1)])
    foreign = other.fill(other.assign("zed", per_item=1)[0], merge=False).log
    ann, ben = study.assign("ann", "ben")
    signed = study.fill(ben, by=Reviewer("cy", "person"), merge=False).log
    result = run("review", "merge", foreign, study.file, signed, study.fill(ann, merge=False).log, status=1)
    assert all(cause in result.stderr for cause in ("not assigned from", "not an answers file", "signed 'cy'"))
    assert "ann, 3 new verdicts" in result.stdout


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text.replace("number", "nunber", 1), "has changed since"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer version"),
        (lambda text: "", "not a packet"),
        (lambda text: '{"format":1,"id":"crt1-a","family":"crt1"}', "not a packet"),
        (lambda text: "[" * 5000, "not a packet"),
        (lambda text: '{"event":"solve"}', "holds answers"),
    ],
)
@pytest.mark.parametrize("command", ["open", "serve"])
def test_a_damaged_or_foreign_packet_gets_a_clear_and_blind_error(run, study, command, spoil, message):
    (study.root / "p.json").write_text(spoil(study.assign("ann", "ben")[0].read_text()))
    error = run("review", command, "p.json", status=2).stderr
    assert message in error
    assert not TELLING.search(error)


def test_an_action_that_cannot_be_saved_does_not_happen(study):
    session = Session.open(study.assign("ann", "ben")[0])
    session.log.mkdir()
    with pytest.raises(ItemforgeError, match="Could not save"):
        session.lock("1", "sure")
    assert session.solve is None

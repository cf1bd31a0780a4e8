"""The words of the review form, which are the same in the terminal and in the browser."""

from itemforge.authoring.review_log.events import REASONS, Confidence, Decision, Familiarity, Reason, Remark

REMARK_LABELS: dict[Remark, str] = {
    "untrue": "Something in the question is untrue",
    "unanswerable": "It cannot be answered",
    "several-answers": "It has more than one answer",
    "seen-before": "I have seen it before",
}
CONFIDENCE_LABELS: dict[Confidence, str] = {"guess": "Guessing", "fairly-sure": "Fairly sure", "sure": "Sure"}
DECISION_LABELS: dict[Decision, str] = {"accept": "Accept", "reject": "Reject", "edit": "Suggest an edit"}
REASON_LABELS: dict[Reason, str] = {reason: reason.replace("-", " ").capitalize() for reason in REASONS}
FAMILIARITY_LABELS: dict[Familiarity, str] = {"none": "None", "some": "Some", "many": "Many"}

NO_ANSWER = "Give an answer first, or tick why there is none."
NO_REASON = "Tick a reason, or add a note, to say why you reject it."
PURPOSE_QUESTION = "What do you think this study is about? A guess is fine, and so is “no idea”."
FAMILIARITY_QUESTION = "Before this study, how many of these questions, or ones much like them, had you met?"

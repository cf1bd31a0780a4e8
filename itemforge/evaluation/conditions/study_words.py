"""All that a study says to its participants beside the questions. A conditions file gives it in other languages."""

from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1, max_length=20_000)]


class Check(Struct, frozen=True, forbid_unknown_fields=True):
    """An attention check."""

    question: Annotated[str, Meta(pattern=r"\{answer\}", description="{answer} is the option that it asks for.")]
    options: tuple[Text, Text, Text, Text]


_OBEY = " Whatever your own taste, choose {answer} here, to show that you are reading."


class StudyWords(Struct, frozen=True, forbid_unknown_fields=True):
    """The words of a study's pages in one language."""

    title: Text = "Study"
    needs_script: Text = "This study needs JavaScript."
    welcome: Text = (
        "Thank you for taking part.\n\nYou will see some short questions, one at a time. "
        "Please answer each on your own, without looking anything up."
    )
    start: Text = "Start"
    progress: Text = "Question {number} of {total}"
    next: Text = "Next"
    seen_any: Text = "Had you seen any of these questions before today, in these or other words?"
    seen_this: Text = "Had you seen this one before today?"
    seen_last: Text = "Had you seen the last question before today, in these or other words?"
    yes: Text = "Yes"
    no: Text = "No"
    thanks: Text = "Thank you."
    code: Text = "Your completion code is"
    go_on: Text = "Please go on to the next page, so that your answers count."
    saved: Text = "Your answers are in the file {file}, among your downloads. Please pass it to the researcher."
    save_again: Text = "Save the file again"
    sending: Text = "Sending your answers…"
    sent: Text = "Your answers have been sent."
    not_sent: Text = "Your answers could not be sent. Please keep this page open, and check your connection."
    try_again: Text = "Try again"
    save_instead: Text = "Save them as a file"
    not_loaded: Text = "The questions could not be loaded. Please reload this page."
    checks: tuple[Check, ...] = (
        Check("Which of these fruits do you like best?" + _OBEY, ("apple", "cherry", "pear", "plum")),
        Check("Which of these colours would you pick for a front door?" + _OBEY, ("blue", "green", "red", "yellow")),
        Check("Which season do you enjoy most?" + _OBEY, ("spring", "summer", "autumn", "winter")),
        Check(
            "Which of these instruments would you most like to play?" + _OBEY, ("cello", "flute", "piano", "trumpet")
        ),
    )

"""All the words that the rules heed. The patterns read lower-case text in which § stands for a possible answer.

A clause states an answer only if each of its words is in the question or in `NEUTRAL`. The announcements make a mention
firmer, and all other patterns set one aside or make a reply unclear. To mend a wrong outcome, narrow what is accepted.
"""

import re

from itemforge.english.sameness import stem


def _words(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def _pattern(text: str) -> re.Pattern[str]:
    """A pattern that may run over several lines. Unlike in a verbose one, a space within a line counts."""
    return re.compile(re.sub(r"(?<!\s)[^\S\n]*+\n\s*", "", text))


# Words that leave a statement plain.
LINKS = _words(
    """is are was be been am s re m ll d will must would should has have had take takes took cost costs need needs
    needed require requires required get gets got equals make makes comes come remains stays say think believe guess
    mean"""
)
FILLERS = _words(
    """the a an it its i my me so therefore thus hence then just only exactly about approximately approx roughly around
    still also again simply clearly obviously definitely certainly surely probably maybe perhaps likely actually really
    indeed of course ok okay well sure lol please final finally answer correct right on in after at all now here
    his her own s"""
)
NEUTRAL = (
    LINKS
    | FILLERS
    | _words("that this there he she they we you their them to for by from as out up do total overall during")
) | {"doe"}  # the stem of "does"
CHOOSING = _words(
    """option choice letter statement one best better choose chose pick select go going with recommend prefer opt true
    appropriate accurate suitable response solution winner wins"""
)

# Announcements.
_IS = r"(?: (?:is|would be|should be|must be|will be|remains|becomes)\b|[\"']? ?[:=]| ?[-–—] | ?(?:->|→))"
_THEN = r"""(?:[\s:=≈("'\[>,-]|\b(?:the|option|choice|letter|answer|therefore|thus|clearly|likely|most|probably
    |definitely|actually|still|indeed|about|approximately|exactly|just|only|on|after|in|is)\b){0,200}+"""
_OF_WHAT = r"(?: (?:to|for|here|in|then|now|therefore|that|among|from)\b[^.:?§]{0,60}?)?"
# Any other word before "answer" may make it somebody else's: "the hasty answer is".
_OWN = r"""(?:^|[^\w\s-] ?|- |\b(?:the|my|our|correct|right|best|real|actual|true|short|exact|so|thus|likely
    |appropriate|accurate|would|i) )"""
FINAL = _pattern(rf"(?:\bfinal[ _](?:answer|choice|decision){_OF_WHAT}{_IS}?|\bfinal:|####){_THEN}")
ANNOUNCED = _pattern(rf"{_OWN}answer{_OF_WHAT}{_IS}{_THEN}")
ANNOUNCED_AFTER = _pattern(r" is (?:the |my )(?:(?:correct|right|best|final) )?answer(?:[.!]|$)")
CHOSEN = _pattern(
    rf"""\b(?:(?:(?:correct|best|right|good|my|chosen|appropriate|accurate)\s
    (?:option|choice|statement|response|pick|guess)
    |letter|selection|^\W*choice|^option(?=:)){_OF_WHAT}{_IS}
    |i(?:'d|'ll|'m| would| will| am)? (?:choose|select|pick|go with|going with|say|answer)\b){_THEN}$"""
)
_SO = r"(?:so|therefore|thus|hence|in conclusion|in short|(?:that|this|which) means|actually)\b"
CONCLUDES = _pattern(rf"\b{_SO}|[∴⇒]")

# What sets a mention aside.
CLAUSE_BREAK = _pattern(
    r"""[,;()|]|:(?!\d)| [-–] |—|->|→|\bi\.e\.
    |\b(?:and|but|so|because|bc|since|as(?= (?:it|the|each|they|there|his|her|s?he)\b)|which|while|whereas|though
    |although|given)\b"""
)
DENIES = _pattern(
    r"""\b(?:not|cannot|never|nor|neither|no longer|than|instead of|unlike|except|none of|avoid|eliminat\w+
    |rul\w+ out)\b|[❌✗✘]"""
)
FAULTS = _pattern(
    r"""[)"']?,? (?:which )?(?:cannot|(?:is|are|was|would|does|can|will) (?:not|be wrong|be incorrect)
    |(?:is|are|was) (?:\w+ )?(?:wrong|incorrect|ruled out|a trap|the trap))\b|[^§]{0,40}[❌✗✘]"""
)
ATTRIBUTES = _pattern(
    r"""\b(?:tempt|intuiti|naive|instinct|gut\b|impuls|knee.jerk|mistake|pitfall|trap\b|half the time
    |^(?!(?:actual|final|clear|obvious|consequent|according|mathematical|algebraical)ly)\w+ly, the answer
    |at first|first (?:glance|thought|guess|answer)|initial(?:ly| answer| guess| thought)|was (?:gonna|going to)
    |(?:many|most|some|of) people|people (?:often|say|think|who|usually|tend|would)|every(?:one|body) (?:says|thinks)
    |(?:many|most|some) (?:would|will|say|think|answer)
    |(?:might|may|could) (?:say|think|guess|answer|expect|assume|seem)
    |common(?:ly| \w+ answer| answer| mis| err| wrong)|you(?:'d| would) (?:think|expect)
    |(?<!question )(?<!problem )says\b|wants? to say
    |(?:obvious|quick|usual|popular|wrong|incorrect|previous|earlier|original|classic|standard|your) (?:answer|guess)
    |(?:i|you|he|she|they) (?:said|thought|almost|nearly)|seems? like|(?:seems|looks|feels|sounds) (?:right|obvious))"""
)
ANOTHERS_ANSWER = _pattern(
    r"""(?<![^,;:])(?:(?>[^,;:]*?\b(?:its|that)\b)[^,;:]*answer would|(?>[^,;:]*?\b(?:whose|where)\b)[^,;:]*answer)
    |\(answer"""
)
SUPPOSES = _pattern(
    r"""\b(?:if|suppos\w+|assum(?:e|ing)|imagine|unless|whether|otherwise|try|trying|what about|in that case|variant
    |for comparison
    |(?<![^(\["'])(?:had|were|without|in (?:the |a )?(?:case|version|original|classic|usual|famous)))\b"""
)
GOES_ON_SUPPOSING = _pattern(r"\b(?:would|then|they)\b|'d\b")
RESUMES = _pattern(r"\b(?:but|however|yet|in fact|in reality|actually)\b|;")
CONCEDES = _pattern(r"\A(?:while|although|though|even though|despite)\b[^,]*,")
BOUNDS = _pattern(r"(?:\b(?:at least|at most|over|under|above|below|up to|between|either|nearly|almost)|[<>≤≥]) ?$")
ALTERNATIVE = _pattern(r"\)?(?:,? ?\(?(?:or|and|to|vs\.?|&)(?: maybe| perhaps| possibly| option)? | ?[/–-] ?|, ?)\(?")
DISFAVOURS = _pattern(r"\b(?:less|least|worse|worst|weak\w*|unlikely|reject\w*|only|fallacy|bias)\b")

# What disturbs an answer that has been given.
FAVOURS = _pattern(
    r"""\b(?:best|better|correct|right|should|choose|pick|prefer|answer|wins?|go with
    |(?:more|most) (?:likely|probable))\b"""
)
_RETRACTS = r"""(?:wait(?! (?:for|until|time))|h(?:old on|ang on|m+\b)|oops|whoops|s(?:cratch|trike) that
    |correction|edit:|update:|sorry|apolog|second thought|on reflection|never ?mind
    |re(?:consider|think|-?read|do\b|calculat|-?check)
    |kidding|jk\b|just joking|my (?:mistake|bad|error)|i (?:(?:was|am) wrong|meant?\b|mis)|take (?:that|it) back
    |chang(?:e|ed|ing) my|switch(?:ing)? to|make (?:that|it) §|or (?:rather|is it|so\b)|that said|then again
    |ignore (?:that|the above)|the other (?:one|way)|nope|nah\b
    |(?<!§, )(?:that|this|which|it)(?:'s| is| would be| was| can| does) ?(?:(?:actual|clear|obvious|simp)ly |all )?
    (?:wrong(?! to)|incorrect|a mistake|(?:the|a) trap|what (?:most|many|you)
    |not (?:be )?(?:right|correct|it|work|add|match|fit|check)))"""
_TURNS = r" ?(?:no(?!, because)[,.!:]|no [-–—]|no it|(?:but |well,? )?actually\b)"
TAKES_BACK = _pattern(rf"\b{_RETRACTS}|[.?!…,—\n-]{_TURNS}")
# That or a conclusion, past a text's first character. Skipping from word to word is twice as quick in a long text.
GOES_FURTHER = _pattern(rf"[^a-z0-9](?:{_RETRACTS}|{_SO}|(?<=[.?!…,—\n-]){_TURNS}|(?<=[∴⇒]))")
REWORKS = _pattern(
    r"""\b(?:(?:half|twice|double|times|third|quarter|fifth|tenth) (?:of )?(?:that|this|as much)\b(?! \w)
    |halve (?:it|that)|(?<=^ )or (?:less|more|fewer)\b|the (?:real|actual|true|logical) (?:\w+ )?is\b
    |the (?:first|second|last|other|former|latter)(?: \w+)? (?:must|wins))"""
)
POINTS_BACK = _pattern(r"\A\W*+(?:that(?:'s|,| is)|which is|(?:or so )?you|says|is)\b")
QUALIFIES = _pattern(
    r"""\b(?:but|however|yet|though|although|except|unless|instead|wrong|incorrect|mistake|trap|fails?
    |too (?:high|low|much)|in (?:fact|reality|truth))\b"""
)

# Replies with no answer.
DECLINES = _pattern(
    r"""\b(?:(?:can ?not|unable to|not able to|will not|decline to|refuse to|rather not)\s(?!be )(?:\w+ ){0,2}?
    (?:answer|tell|say|determin|provid|help|assist|solv|rank|speculat|choos|select|pick|giv
    |decid|comply|recall|remember)
    |do ?not (?:really )?(?:know|understand|remember|recall|have (?:enough|sufficient|access))
    |no (?:idea|clue|answer|comment)|not sure|unsure|dunno|idk|dont know
    |(?:it|that|answer) (?:would |will )?depends?)"""
)
SHRUG = _pattern(r"[\W_]*+(?:n/?a|pass|skip|unknown|uncertain|depends)?[\W_]*+")
PLEASANTRY = _pattern(r"(?:(?:very )?(?:good|nice|well)|ok(?:ay)?|thanks|thank you|yes|no)\W*")

ENGLISH = frozenset(
    """the is are was be it its of to and that this not for with would will i you we they he she but if because then
    each than answer there has have at on by from which what my wait idea sure think know per final in as all one just
    about more only both get gives left total overall so after sorry don can isn doesn""".split()  # noqa: SIM905
)
NOT_ENGLISH = frozenset(
    """der das ist sind und nicht aber ein eine sondern oder antwort le les est pas une mais donc réponse que el los
    las es pero una por respuesta não mas uma resposta è non che della risposta het een niet maar zijn nie
    jest""".split()  # noqa: SIM905
)

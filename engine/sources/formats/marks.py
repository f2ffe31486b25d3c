"""Pages that are less than they seem: a bot wall, or a paper's abstract without the paper."""

import re

_WALL_TITLE = (
    r"(?i)(just a moment|one moment, please|attention required!? \| cloudflare|access denied|(403 )?forbidden"
    r"|access to this page has been denied|are you a (robot|human)|robot check|security check|captcha"
    r"|pardon our interruption|(human|bot) verification|client challenge|verify you are human|ddos-guard"
    r"|making sure you.re not a bot|request rejected)\W*"
)
# A wall speaks to its visitor. An article about walls quotes these inside its own sentences.
_WALL_ORDER = (
    r"(?im)(?:^|[.!] )(please )?((verify(ing)?|confirm|prove) (that )?you( a|.)re (a )?(human|not a (ro)?bot)"
    r"|checking (your browser|if the site connection)|(enable|turn on) (javascript|js|cookies)\b.* (to continue|and)"
    r"|(complete|solve) the (security check|captcha|challenge)|press (&|and) hold|request unsuccessful. incapsula"
    r"|our systems have detected unusual traffic|sorry, you have been blocked|you don.t have permission to access)"
)
_PAYWALL = (
    r"(?i)\b(buy|purchase|rent) (this |the |full )?(article|pdf|access|chapter)|preview of subscription content"
    r"|access (through|via) your institution|get (full )?access"
    r"|(subscribe|log ?in|sign in) (to|for) (read|view|access|continue|full)"
    r"|do(es)? not (currently )?have access|institutional (access|login)|requires a subscription|subscription required"
)


def is_bot_wall(title: str, text: str) -> bool:
    if len(text) > 1_500:
        return False
    return bool(re.search(_WALL_ORDER, text) or (re.fullmatch(_WALL_TITLE, title) and len(text) < 600))


def is_abstract_only(text: str, has_abstract: bool, scholarly: bool) -> bool:
    if not (has_abstract or re.search(r"(?im)^abstract\b\s*(:|\.|$)", text)):
        return False
    before_references = re.split(r"(?im)^(?:references|bibliography)$(?=\s*+.{60})", text)[0]
    prose = sum(len(line) for line in before_references.split("\n") if len(line) > 200)
    if re.search(_PAYWALL, text):
        return prose < 7_000
    has_sections = re.search(r"(?im)^[\d. ]*(introduction|discussion)$", text)
    return scholarly and prose < 4_000 and not has_sections

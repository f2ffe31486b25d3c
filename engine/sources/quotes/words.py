"""The words that a quote may never lose: negations, and the scales and units of numbers."""

import re

_NEGATIONS = """
not no never none nor neither nothing nobody nowhere cannot without non hardly scarcely barely seldom rarely
unable unlikely fail fails failed lack lacks lacked lacking deny denies denied false untrue unless except
nicht kein keine keinen keinem keiner keines nie niemals nichts ohne weder kaum
ne pas jamais aucun aucune sans ni rien nunca ningún ninguna ninguno nada nadie sin tampoco jamás
não nem nenhum nenhuma sem mai nessun nessuno nessuna senza niet geen nooit zonder
ikke inte ingen aldri aldrig uten utan ei eivät ilman nem değil yok
не нет ни никогда без нельзя ні δεν μην όχι لا لم لن ليس ليست غير بدون ولا ولم ولن לא אין नहीं 안
"""
NEGATIONS = frozenset(_NEGATIONS.split())
_NEGATING_PARTS = r"n't\b|\bn'|[不没沒未无無非否勿莫않못없]|ない|なかっ|なく|ません|ず|아니|아닌|ไม่"
NEGATING_PREFIXES = frozenset({"a", "an", "anti", "dis", "il", "im", "in", "ir", "un"}) | NEGATIONS
SCALES = (
    r"(?i:hundred|thousand|trillion|[mb]il[lhj]?(?:i?[oóõã][neo]|i?ard)|lakh|crore|tausend"
    r"|(?:mil|mila|mille|mrd|mio|mln|mld|tsd|bn)\b|млн|млрд|тыс|милли[оа])"
    r"|[十百千万萬亿億兆십백천만억]|مليون|ملايين|مليار|ألف|آلاف|מיליון|מיליארד|אלף|लाख|करोड"
)
# Short words are often units (mg, Mg) or names (us, US). In these, case is only style.
_SMALL_WORDS = (
    "the an and of in on at to for is are was it its by or as be we not no but has had all new how why"
)
SMALL_WORDS = frozenset(_SMALL_WORDS.split())


def negations(folded: str) -> list[str]:
    lower = folded.lower()
    words = [word for word in re.findall(r"[\w\u0900-\u097f]+", lower) if word in NEGATIONS]
    return words + re.findall(_NEGATING_PARTS, lower)

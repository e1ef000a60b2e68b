"""Small invented replies in football-data.org's shape."""

KEY = "0123456789abcdef0123456789abcdef"
MATCHES = "/v4/competitions/PL/matches"
HOME = {"id": 1, "name": "Harbour Herons FC", "shortName": "Herons", "tla": "HAR"}
AWAY = {"id": 2, "name": "Valley Voles FC", "shortName": "Voles", "tla": "VAL"}


def goals(home, away):
    return {"home": home, "away": away}


def match(id=7, status="IN_PLAY", *, full=(1, 0), start="2031-03-08T15:00:00Z", score=(), **more):
    return {
        "id": id,
        "competition": {"name": "Invented League", "code": "PL"},
        "utcDate": start,
        "status": status,
        "homeTeam": HOME,
        "awayTeam": AWAY,
        "score": {"duration": "REGULAR", "fullTime": goals(*full)} | dict(score),
    } | more


def serve(stub, *matches):
    stub.routes[MATCHES] = {"matches": list(matches)}
    stub.routes |= {f"/v4/matches/{one['id']}": one for one in matches}
    for page in ("standings", "scorers", "teams"):
        stub.routes.setdefault(f"/v4/competitions/PL/{page}", {page: []})

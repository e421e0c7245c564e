"""A loopback server that answers as Search Console and DataForSEO are documented to."""

import base64
import json
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

CONSOLE = "/webmasters/v3/sites/sc-domain%3Aexample.org/searchAnalytics/query"
VOLUMES = "/v3/keywords_data/google_ads/search_volume/live"
IDEAS = "/v3/dataforseo_labs/google/keyword_ideas/live"
PRICE = 0.075


def google_error(status, reason, message):
    return status, {"error": {"code": status, "message": message, "errors": [{"reason": reason}]}}


def task(code=20000, message="Ok.", cost=PRICE, result=None):
    outcome = {"status_code": code, "status_message": message, "cost": cost, "result": result}
    heading = {"status_code": 20000, "status_message": "Ok.", "cost": cost, "tasks_error": 0}
    return 200, heading | {"tasks": [outcome]}


class Providers(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.impressions = []  # Of (date, query, page, number). An anonymised query is None.
        self.volumes = {}
        self.ideas = {}
        self.asked = []
        self.fault = lambda body: None

    def answer(self, path, authorization, data):
        if path == "/token":
            assert parse_qs(data.decode())["grant_type"][0].endswith(":jwt-bearer")
            return 200, {"access_token": "token", "expires_in": 3600}
        body = json.loads(data)
        self.asked.append(body)
        basic = f"Basic {base64.b64encode(b'login:password').decode()}"
        if authorization != ("Bearer token" if path == CONSOLE else basic):
            return google_error(401, "authError", "Invalid Credentials")
        serve = {CONSOLE: self._analytics, VOLUMES: self._volumes, IDEAS: self._ideas}[path]
        return self.fault(body) or serve(body)

    def _analytics(self, body):
        assert body["rowLimit"] <= 25_000
        groups = Counter()
        for day, query, page, number in self.impressions:
            values = {"date": str(day), "query": query, "page": page}
            keys = tuple(values[name] for name in body["dimensions"])
            if body["startDate"] <= str(day) <= body["endDate"] and None not in keys:
                groups[keys] += number
        rows = [
            {"keys": keys, "clicks": 0.0, "impressions": float(number), "ctr": 0, "position": 3.0}
            for keys, number in groups.items()
        ]
        rows += rows[:1]  # As when a tie falls differently between two requests.
        page = rows[body["startRow"] :][: body["rowLimit"]]
        return 200, {"responseAggregationType": "byProperty"} | ({"rows": page} if page else {})

    def _volumes(self, body):
        [asked] = body
        if any(len(word) > 80 or set(word) & set("?,!") for word in asked["keywords"]):
            return task(40501, "Invalid Field: 'keywords'.", cost=0)
        result = [{"keyword": k, "search_volume": self.volumes.get(k)} for k in asked["keywords"]]
        return task(result=result)

    def _ideas(self, body):
        items = [
            {
                "keyword": keyword,
                "keyword_info": {"search_volume": volume},
                "search_intent_info": {"main_intent": "transactional"},
            }
            for keyword, volume in self.ideas.items()
        ]
        return task(result=[{"items": items[: body[0]["limit"]] or None}])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers["Content-Length"]))
        status, answer = self.server.answer(self.path, self.headers["Authorization"], data)
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass

"""What becomes of each address that is not a page: kept, redirected, retired, or still open."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from typing import get_args
from urllib.parse import unquote

from estate.adopt.destinations import Place
from estate.adopt.old_site import OldSite
from estate.domain.addresses import address_file, address_problem, href
from estate.domain.adoption import Fate, Kind, OldAddress, Remark
from estate.domain.errors import InputError, suggest
from estate.domain.releases import Redirect, Rule
from estate.domain.topics import Address, Target
from estate.redirects.flatten import PERMANENT, flatten
from estate.redirects.rules import address_in
from estate.redirects.table import RedirectTable, Row

GENERATED = ("/", "/feed.xml", "/sitemap.xml", "/robots.txt", "/llms.txt", "/404.html")
"""Every build answers at these."""


class Accounts:
    """`answered` holds the estate's redirects so far, which stand. `reserved` holds the addresses
    that the map has given to topics, as `address_file` spells them."""

    def __init__(
        self,
        site: OldSite,
        pages: Mapping[Address, Place],
        files: Collection[Address],
        answered: Mapping[Address, Redirect],
        reserved: Collection[str],
    ) -> None:
        self.inventory: dict[Address, OldAddress] = {}
        self.former: dict[str, list[Address]] = defaultdict(list)
        """By topic, the addresses that the map is to list as its former ones."""
        self.redirects: dict[Address, Redirect] = {}
        self.remarks: list[Remark] = []
        self._site, self._answered, self._reserved = site, answered, reserved
        self._pages = {address_file(address): place for address, place in pages.items()}
        self._former: dict[str, str] = {}
        live = {*pages, *files, *GENERATED}
        self._live = {*map(address_file, live), *(address[1:] for address in files)}
        self._patterns = {row.rule.source for row in site.redirects if row.unfit}
        self.rules = self._flatten(live)
        for address, kind in site.others.items():
            self._account(address, kind)
        for row in site.redirects:
            self._account(row.rule.source, site.others.get(row.rule.source, "redirect"))

    def retire(self, decisions: Collection[str], earlier: Collection[Address]) -> None:
        """Each decision is a kind of address, or an address in which `*` stands for anything."""
        kinds = get_args(Kind)
        if wrong := [each for each in decisions if each not in kinds and each[:1] != "/"]:
            advice = f"give an address, or one of: {', '.join(kinds[1:])}"
            raise InputError(*(f'--retire "{w}": {advice}{suggest(w, kinds)}' for w in wrong))
        globs = [unquote(each).replace("[", "[[]").replace("?", "[?]") for each in decisions]
        for address, old in self.inventory.items():
            decided = old.kind in decisions or any(fnmatchcase(address, glob) for glob in globs)
            if old.fate == "unaccounted" and (decided or address in earlier):
                self.inventory[address] = OldAddress(old.kind, "retired")
                free = address_file(address) not in self._reserved
                if free and address not in self._patterns and not address_problem(address):
                    self.redirects[address] = Redirect(None, 410)

    def _flatten(self, live: set[Address]) -> dict[Address, Rule]:
        site = self._site
        implied = [
            Row(site.source, 0, old, new, Rule(old, href(new)))
            for old, new in site.stand_ins.items()
            if "?" not in old
            and new in live
            and old not in live
            and site.others.get(old) != "redirect"
        ]
        stated = {row.rule.source for row in site.redirects}
        rows = [*(row for row in implied if row.source not in stated), *site.redirects]
        flat = flatten(RedirectTable(rows, frozenset(), first_wins=False), live)
        self.remarks += [Remark(n.row.rule.source, "redirect", str(n)) for n in flat.held]
        return flat.rules

    def _account(self, address: Address, kind: Kind) -> None:
        rule, old = self.rules.get(address), OldAddress(kind, "unaccounted")
        if "?" in address and not rule:
            fate: Fate = "kept" if address[1:] in self._live else "unaccounted"
            old = OldAddress(kind, fate, href(self._site.stand_ins.get(address, "")))
        elif address in GENERATED or address_file(address) in self._live:
            old = OldAddress(kind, "kept")
        elif earlier := self._answered.get(address):
            old = OldAddress(kind, "retired" if earlier.status == 410 else "redirected")
        elif rule and (redirect := self._redirect(rule)) and self._place(address, redirect):
            old = OldAddress(kind, "redirected" if rule.location else "retired")
        if rule and old.fate == "redirected":
            old = OldAddress(kind, old.fate, rule.location)
        self.inventory.setdefault(address, old)

    def _redirect(self, rule: Rule) -> Redirect | None:
        if not rule.location:
            return Redirect(None, 410)
        permanent, address = rule.status in PERMANENT, address_in(rule.location)
        if address is None or (place := self._pages.get(address_file(address))) is None:
            there = address is None or not self._live.isdisjoint(
                [address_file(address), address[1:]]
            )
            return Redirect(None, 301 if permanent else 302, rule.location) if there else None
        anchor = unquote(rule.location.partition("#")[2])
        if anchor and anchor not in place.anchors:
            detail = f"{rule.location} names no anchor of its page, so it leads to the top"
            self.remarks.append(Remark(rule.source, "redirect", detail))
            anchor = ""
        return Redirect(Target(place.topic, anchor), 301 if permanent else 302)

    def _place(self, address: Address, redirect: Redirect) -> bool:
        """In the map, if it can say so much, and otherwise in the plan."""
        file, target = address_file(address), redirect.target
        if address in self.inventory:
            return True
        if file in self._reserved:
            detail = "the map gives this address to a topic that has no page yet"
            self.remarks.append(Remark(address, "redirect", detail))
            return False
        plain = target and redirect == Redirect(Target(target.topic))
        if target and plain and file not in self._former and not address_problem(address):
            self._former[file] = target.topic
            self.former[target.topic].append(address)
        else:
            self.redirects[address] = redirect
        return True

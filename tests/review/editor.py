"""An editor at a real browser, whose passkeys are on Chromium's virtual authenticator."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


class Editor:
    def __init__(self, context, origin):
        self.origin = origin
        self.page = context.new_page()
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._heard)
        self._devtools = context.new_cdp_session(self.page)
        self._devtools.send("WebAuthn.enable")
        self._device = None
        self.change_device()

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def change_device(self, credentials=()):
        """Put one authenticator away and take up another. Returns the old one's passkeys."""
        old = self.passkeys() if self._device else []
        if self._device:
            self._devtools.send("WebAuthn.removeVirtualAuthenticator", self._device)
        options = {
            "protocol": "ctap2",
            "transport": "internal",
            "hasResidentKey": True,
            "hasUserVerification": True,
            "isUserVerified": True,
        }
        self._device = self._devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for credential in credentials:
            self._devtools.send(
                "WebAuthn.addCredential", {**self._device, "credential": credential}
            )
        return old

    def passkeys(self):
        return self._devtools.send("WebAuthn.getCredentials", self._device)["credentials"]

    def second_tab(self):
        tab = Editor(self.page.context, self.origin)
        tab.change_device(self.passkeys())
        return tab

    def open(self, address):
        self.page.goto(self.origin + address if address.startswith("/") else address)
        return self

    def press(self, key):
        """A key that leads to another page."""
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def click(self, name, within=None):
        """A button that leads to another page."""
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name, exact=True).click()

    def make_passkey(self, link, name):
        self.open(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Enter")

    def sign_in(self):
        self.open("/sign-in").press("s")

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    @property
    def card(self):
        return self.page.locator(".card.selected")

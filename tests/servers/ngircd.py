"""ngIRCd: quick to start, with no accounts, ASCII case mapping and five op prefixes."""

from tests.servers.ircd import HOST, Ircd
from tests.servers.needs import program

LIMITS = {
    "off": "MaxPenaltyTime = 0\nMaxConnectionsIP = 0\nMaxJoins = 0\nMaxNickLength = 30",
    "default": "MaxConnectionsIP = 10\nMaxJoins = 10",
    "crowd": "MaxConnectionsIP = 0",  # the default limits, for many clients behind one relay
}


class Ngircd(Ircd):
    def _prepare(self):
        super()._prepare()
        (self.folder / "conf.d").mkdir()
        # Without this file ngIRCd spends seconds making parameters at every start.
        self._openssl("genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out dh.pem")

    def _launch(self):
        config = self.folder / "ngircd.conf"
        config.write_text(self._config())
        command = [program("ngircd", "ngircd"), "--nodaemon", "--config", config]
        self._spawn(command, ready=f"]:{self.tls_port} (socket")

    def _config(self):
        peer = "Name = leaf.test"
        if self.hub:
            peer = f"Name = irc.test\nHost = {HOST}\nPort = {self.hub.port}"
        return f"""
[Global]
Name = {self.name}
Info = local test server
AdminInfo1 = test
AdminInfo2 = test
AdminEMail = test@irc.test
Listen = {HOST}
Ports = {self.port}
MotdPhrase = test
Password = {self.password or ""}
[Limits]
{LIMITS[self.flood]}
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = {self.folder}/conf.d
[SSL]
CertFile = {self.folder}/cert.pem
KeyFile = {self.folder}/key.pem
DHFile = {self.folder}/dh.pem
Ports = {self.tls_port}
[Server]
{peer}
MyPassword = link
PeerPassword = link
"""

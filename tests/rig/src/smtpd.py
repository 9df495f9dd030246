"""Takes mail on loopback, and adds each, as Python's own parser reads it, to a file of JSON lines."""

import asyncio
import base64
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

folder, tls, password = sys.argv[1:]
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(f"{folder}/certificate.pem", f"{folder}/key.pem")
put_off = set()


class Keep:
    async def auth_XOAUTH2(self, server, arguments):
        return AuthResult(success=f"auth=Bearer {password}\1".encode() in base64.b64decode(arguments[1]), handled=False)
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 no such user"
        if address.startswith("busy@") and address not in put_off:
            put_off.add(address)
            return "451 try again later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        files = {part.get_filename(): part.get_payload(decode=True).decode() for part in mail.iter_attachments()}
        headers = {name.lower(): str(value) for name, value in mail.items()}
        with open(f"{folder}/mail", "a") as kept:
            text = mail.get_body().get_content()
            print(json.dumps({"to": envelope.rcpt_tos, "headers": headers, "text": text, "files": files}), file=kept)
        return "250 OK"


def session():
    return SMTP(
        Keep(),
        hostname="localhost",
        tls_context=context if tls == "explicit" else None,
        auth_required=True,
        auth_require_tls=tls == "explicit",
        authenticator=lambda *asked: AuthResult(success=asked[-1].password == password.encode(), handled=False),
    )


async def serve():
    loop = asyncio.get_running_loop()
    server = await loop.create_server(session, "127.0.0.1", 0, ssl=context if tls == "implicit" else None)
    print(server.sockets[0].getsockname()[1], flush=True)
    # Its input closes when the test ends.
    await loop.run_in_executor(None, sys.stdin.read)


asyncio.run(serve())

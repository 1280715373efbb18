from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.pages import soup


def work():
    """Runs the real worker until the queue is empty."""
    call_command("worker", "--until-idle")


def begin(client, files=None, **fields):
    """Gives the address of the import, whose preview is ready."""
    uploads = [SimpleUploadedFile(name, text.encode()) for name, text in (files or {}).items()]
    reply = client.post("/admin/catalog/import/add/", {"uploads": uploads, **fields})
    assert reply.status_code == 302, reply.context["form"].errors
    work()
    return reply.url


def press(client, address, button, **fields):
    assert soup(client.get(address)).select(f"button[name={button}]")
    client.post(address, {button: "yes", **fields})
    work()


def shown(client, address):
    return " ".join(soup(client.get(address)).select_one("#account").get_text().split())

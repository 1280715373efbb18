"""Invented exports in the shapes that Zotero writes."""

from xml.sax.saxutils import escape

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "z": "http://www.zotero.org/namespaces/export#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "bib": "http://purl.org/net/biblio#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "link": "http://purl.org/rss/1.0/modules/link/",
    "prism": "http://prismstandard.org/namespaces/1.2/basic/",
    "vcard": "http://nwalsh.com/rdf/vCard#",
}


def rdf(*nodes):
    declared = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
    return "\n".join([f"<rdf:RDF {declared}>", *nodes, "</rdf:RDF>"])


def people(role, *names):
    parts = (name.split() for name in names)
    persons = (
        f"<foaf:surname>{family}</foaf:surname><foaf:givenName>{given}</foaf:givenName>" for given, family in parts
    )
    listed = "".join(f"<rdf:li><foaf:Person>{person}</foaf:Person></rdf:li>" for person in persons)
    return f"<bib:{role}><rdf:Seq>{listed}</rdf:Seq></bib:{role}>"


def item(number, title, kind="journalArticle", more="", tags=(), notes=None, files=None):
    """With its children, which `notes` and `files` give by their numbers."""
    notes, files = notes or {}, files or {}
    own = [f"<z:itemType>{kind}</z:itemType><dc:title>{title}</dc:title>", people("authors", "Ada Quill"), more]
    own += [f"<dc:subject>{tag}</dc:subject>" for tag in tags]
    own += [f'<dcterms:isReferencedBy rdf:resource="#item_{child}"/>' for child in notes]
    own += [f'<link:link rdf:resource="#item_{child}"/>' for child in files]
    children = [*(memo(*each) for each in notes.items()), *(attachment(*each) for each in files.items())]
    return "\n".join([f'<rdf:Description rdf:about="#item_{number}">{"".join(own)}</rdf:Description>', *children])


def memo(number, html, more=""):
    return f'<bib:Memo rdf:about="#item_{number}"><rdf:value>{escape(html)}</rdf:value>{more}</bib:Memo>'


def attachment(number, path):
    own = f'<z:itemType>attachment</z:itemType><rdf:resource rdf:resource="{path}"/>'
    return f'<z:Attachment rdf:about="#item_{number}">{own}</z:Attachment>'


def collection(number, name, *parts):
    listed = "".join(f'<dcterms:hasPart rdf:resource="#{part}"/>' for part in parts)
    return f'<z:Collection rdf:about="#collection_{number}"><dc:title>{name}</dc:title>{listed}</z:Collection>'

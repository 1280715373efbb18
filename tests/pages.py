"""Reading a page, and sending its form back as a browser would."""

from bs4 import BeautifulSoup


def soup(response):
    """Parsed once for each response, so copy what you mean to change."""
    if not hasattr(response, "soup"):
        response.soup = BeautifulSoup(response.content, "html.parser")
    return response.soup


def texts(response, selector):
    return [" ".join(element.get_text().split()) for element in soup(response).select(selector)]


def form_values(response, selector="form[id$=_form]"):
    values = {}
    for field in soup(response).select_one(selector).select("input[name], textarea[name], select[name]"):
        name = field["name"]
        if "__prefix__" in name or field.get("type") == "submit":
            continue
        if field.name == "textarea":
            values[name] = field.get_text().removeprefix("\n").replace("\n", "\r\n")
        elif field.name == "select":
            chosen = field.select("option[selected]") or (
                [] if field.has_attr("multiple") else field.select("option")[:1]
            )
            values[name] = [option["value"] for option in chosen]
        elif field.has_attr("checked"):
            values[name] = field.get("value", "on")
        elif field.get("type") not in ("checkbox", "radio"):
            values[name] = field.get("value", "")
    return values


def row_prefix(values, formset, row):
    """The prefix of the inline form that edits this row."""
    ids = (name for name, value in values.items() if name.startswith(f"{formset}-") and value == str(row.pk))
    return next(name.removesuffix("-id") for name in ids if name.endswith("-id"))


def with_new_row(values, formset, **fields):
    count = int(values[f"{formset}-TOTAL_FORMS"])
    return values | {f"{formset}-TOTAL_FORMS": count + 1} | {f"{formset}-{count}-{k}": v for k, v in fields.items()}

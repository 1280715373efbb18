"""Django's `{% url %}` and `{% static %}`, which remember what they can: both are slow, and a page has dozens."""

from collections.abc import Callable
from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import FilterExpression, Parser, Token
from django.templatetags import static as static_tags
from django.utils.html import escape

from catalog.web.addresses import path_of

register = template.Library()

_static_path = lru_cache(maxsize=500)(static_tags.static)


class _Address(template.Node):
    def __init__(self, path_for: Callable[[str], str], name: FilterExpression) -> None:
        self.path_for = path_for
        self.name = name

    def render(self, context: template.Context) -> str:
        path = self.path_for(self.name.resolve(context))
        return escape(path) if context.autoescape else path


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    return node if node.args or node.kwargs or node.asvar else _Address(path_of, node.view_name)


@register.tag
def static(parser: Parser, token: Token) -> template.Node:
    node = static_tags.do_static(parser, token)
    return node if node.varname else _Address(_static_path, node.path)

"""Who is asking, and whether they may."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from catalog.models import Role, has_role
from catalog.queries.access import is_open_to
from catalog.services.team import api_tokens


class PersonalToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if (secret := api_tokens.secret_in(get_authorization_header(request))) is None:
            return None
        if not (token := api_tokens.use(secret)):
            raise AuthenticationFailed(api_tokens.REFUSAL)
        return token.owner, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class PersonalTokenScheme(OpenApiAuthenticationExtension):
    target_class = PersonalToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token, from /tokens/."}


class RolePermission(BasePermission):
    message = f"This needs the role of {Role.REVIEWER}. An administrator can give you that."

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method in SAFE_METHODS:
            return request.user.is_authenticated or is_open_to(request.META.get("REMOTE_ADDR", ""))
        role = getattr(view, "least_roles", {}).get(getattr(view, "action", None), Role.REVIEWER)
        self.message = f"This needs the role of {role}. An administrator can give you that."
        return has_role(request.user, role)

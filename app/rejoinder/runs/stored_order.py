"""What is stored with a run, so that any worker can carry it out."""

from dataclasses import replace

from rejoinder.access.passing import forwarded
from rejoinder.access.principal import Scope
from rejoinder.config.catalog import Catalog, Listing
from rejoinder.runs.model import REQUEST
from rejoinder.runs.orders import Order
from rejoinder.runs.recipe import Recipe
from rejoinder.sealing import Keyring
from rejoinder.text import JsonObject, dumps

_RESERVED_DATA = frozenset(
    {
        "PrimaryScopeEntityName",
        "PrimaryScopeEntityID",
        "PrimaryScopeRecordID",
        "SecondaryScopes",
        "__agentTypePromptParams",
    }
)


def stored_order(
    order: Order, listing: Listing | None, catalog: Catalog, keyring: Keyring, *, needs_title: bool
) -> JsonObject:
    """Values for the run's row."""
    request = replace(order.request, needs_title=needs_title)
    if not request.caller.may(Scope.TRUSTED):
        data = {key: value for key, value in request.data.items() if key not in _RESERVED_DATA}
        request = replace(request, data=data)
    recipe = listing and Recipe.of(catalog, listing, listing.model_for(order.model_id))
    remote = listing and listing.remote
    headers = remote and forwarded(request.caller.passable, remote)
    return {
        "headers": keyring.seal(dumps(headers)) if headers else None,
        "request": REQUEST.dump_python(request, mode="json"),
        "recipe": recipe and recipe.model_dump(),
        "state": order.state,
    }

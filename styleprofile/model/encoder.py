"""The two networks that read an embedder's tokens: the Siamese encoder and the register head."""

from styleprofile.model.rows import Array, Rows, Weights, dense, relu

STYLE_WIDTH = 256
_HIDDEN = 512
_REGISTER_HIDDEN = 96


def siamese_layers(token_width: int) -> dict[str, tuple[int, int]]:
    pooled = 2 * _HIDDEN + 3
    return {
        "siamese.token": (token_width, _HIDDEN),
        "siamese.direct": (pooled, STYLE_WIDTH),
        "siamese.hidden": (pooled, _HIDDEN),
        "siamese.out": (_HIDDEN, STYLE_WIDTH),
    }


def siamese(weights: Weights, rows: Rows, tokens: Array) -> Array:
    """A style embedding for each text."""
    noticed = relu(dense(weights, "siamese.token", rows.drop(tokens)))
    often, at_all = rows.sum(noticed) * 0.4 / rows.lengths**0.5, rows.max(noticed) * 0.3
    length = 3 * rows.xp.log(rows.lengths / 22)
    pooled = rows.join(rows.drop(rows.join(often, at_all)), length, relu(length), relu(length + 2))
    hidden = rows.drop(relu(dense(weights, "siamese.hidden", pooled)))
    return dense(weights, "siamese.direct", pooled) + dense(weights, "siamese.out", hidden)


def register_layers(token_width: int) -> dict[str, tuple[int, int]]:
    return {
        "register.token": (token_width, _REGISTER_HIDDEN),
        "register.out": (_REGISTER_HIDDEN, 2),
    }


def register(weights: Weights, rows: Rows, tokens: Array) -> Array:
    """For each text, the logits that some token marks it as formal, and as informal."""
    noticed = relu(dense(weights, "register.token", rows.drop(tokens)))
    return rows.max(dense(weights, "register.out", noticed))

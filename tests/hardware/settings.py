from croupier.config.lights import parse_lights


def parse_settings(table):
    return parse_lights(table)[1]

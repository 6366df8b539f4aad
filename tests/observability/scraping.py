from prometheus_client.parser import text_string_to_metric_families


def total(text, name, **labels):
    """The sum of a metric's series that have these labels, or None where there are none."""
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    values = [sample.value for sample in samples if sample.name == name and sample.labels.items() >= labels.items()]
    return sum(values) if values else None

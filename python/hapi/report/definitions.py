"""The definitions: their rules, where their stays go, and how far they agree."""

from itertools import compress, product

from hapi.queries import Row, literal
from hapi.report.masking import Reader

VIEW = "definition || '_v' || version"
TITLES = {"ehapi": "EHAPI", "cantrip": "CANTRIP", "cms826": "CMS826"}
SOURCES = {
    "is_in_chart": "Chart",
    "is_in_notes": "Notes",
    "is_in_diagnosis_codes": "Diagnosis codes",
    "is_in_procedure_codes": "Procedure codes",
}
PUBLISHED = {
    "is_ehapi_case": "EHAPI v1",
    "is_cantrip_case": "CANTRIP v1",
    "is_cramer_case": "Cramer v1",
    "is_sotoodeh_case": "Sotoodeh v1",
}


def definitions(reader: Reader) -> dict[str, Row]:
    found = reader.rows(
        f"""
        select {VIEW} as view, definition, version::text as version, meaning, reads, is_published, excludes_deaths,
            counts_dti_and_unstageable, minimum_age::text as minimum_age, minimum_stage::text as minimum_stage,
            cases, controls, excluded, cases + controls as eligible, eligible + excluded as stays,
            {VIEW} in (select {VIEW} from labels.all_labels where reason = 'no_evidence_source') as lacks_evidence
        from comparison.definition_summary order by display_order
        """
    )
    reader.keep("attrition", "from comparison.attrition")
    for each in found:
        each["title"] = f"{TITLES.get(each['definition'], each['definition'].title())} v{each['version']}"
        each["reasons"] = {
            status: reader.groups(
                f"""
                select meaning as name, stays from attrition
                where {VIEW} = {literal(each["view"])} and status = '{status}' order by step
                """,
                "stays",
                "other reasons",
                in_order=True,
            )
            for status in ("excluded", "case", "control")
        }
    return {each["view"]: each for each in found}


def upset(reader: Reader, view: str, sets: dict[str, str]) -> Row:
    """Every combination of the sets, largest first, and each set's own total."""
    combinations = [members for members in product([True, False], repeat=len(sets)) if any(members)]
    exactly = (
        " and ".join(f"{name} = {is_in}" for name, is_in in zip(sets, each, strict=True)) for each in combinations
    )
    sums = (f"coalesce(sum(stays) filter ({test}), 0) as n{place}" for place, test in enumerate([*exactly, *sets]))
    counts = list(reader.rows(f"select {', '.join(sums)} from {view}")[0].values())
    bars = [
        {"members": members, "name": " + ".join(compress(sets.values(), members)), "stays": stays}
        for members, stays in zip(combinations, counts, strict=False)
    ]
    bars.sort(key=lambda bar: -bar["stays"].value)
    return {"sets": list(sets.values()), "bars": bars, "totals": counts[len(combinations) :]}


def disagreements(reader: Reader, view: str, others: list[str]) -> dict[str, dict[str, list[Row]]]:
    """For each of two definitions, why it does not count the stays that only the other calls cases."""
    reader.keep(
        "doubts",
        """
        select
            if(status_a = 'case', definition_a, definition_b) as caller,
            if(status_a = 'case', definition_b, definition_a) as doubter,
            meaning as name,
            count(*) as stays
        from comparison.disagreements join seeds.label_reasons on reason = if(status_a = 'case', reason_b, reason_a)
        where 'case' in (status_a, status_b) group by all
        """,
    )

    def reasons(caller: str, doubter: str) -> list[Row]:
        sql = f"select name, stays from doubts where caller = {literal(caller)} and doubter = {literal(doubter)}"
        return reader.groups(sql, "stays", "other reasons")

    return {other: {other: reasons(view, other), view: reasons(other, view)} for other in others}

"""Item ids, units and spellings of the two charting systems. Every pair is (CareVue, MetaVision)."""

Pair = tuple[int, int]

VITALS: dict[str, tuple[Pair, tuple[str, str]]] = {
    "heart_rate": ((211, 220045), ("BPM", "bpm")),
    "respiratory_rate": ((618, 220210), ("BPM", "insp/min")),
    "spo2": ((646, 220277), ("%", "%")),
}
CUFF_PRESSURES: dict[str, Pair] = {"systolic_pressure": (455, 220179), "mean_pressure": (456, 220181)}
ARTERIAL_PRESSURES: dict[str, Pair] = {"systolic_pressure": (51, 220050), "mean_pressure": (52, 220052)}
FAHRENHEIT = ((678, 223761), ("Deg. F", "?F"))
CELSIUS = ((676, 223762), ("Deg. C", "?C"))
ADMISSION_WEIGHT = ((762, 226512), ("kg", "kg"))
DAILY_WEIGHT = ((763, 224639), ("kg", "kg"))
HEIGHT_INCHES = ((920, 226707), ("inches", "Inch"))
CAREVUE_BRADEN_TOTAL = 87
METAVISION_WEIGHT_POUNDS = 226531
METAVISION_HEIGHT_CM = 226730
METAVISION_WEIGHT_LOSS = 225124

# Items, then each system's spellings from a score of 1 upward.
Scale = tuple[Pair, str, str]
BRADEN: dict[str, Scale] = {
    "braden_sensory": (
        (88, 224054),
        "Comp. Limited|Very Limited|Sl. Limited|No Impairment",
        "Completely Limited|Very Limited|Slight Impairment|No Impairment",
    ),
    "braden_moisture": (
        (85, 224055),
        "Consist. Moist|Moist|Occ. Moist|Rarely Moist",
        "Consistently Moist|Moist|Occasionally Moist|Rarely Moist",
    ),
    "braden_activity": (
        (82, 224056),
        "Bedfast|Chairfast|Walks Occasional|Walks Frequently",
        "Bedfast|Chairfast|Walks Occasionally|Walks Frequently",
    ),
    "braden_mobility": (
        (84, 224057),
        "Comp. Immobile|Very Limited|Sl. Limited|No Limitations",
        "Completely Immobile|Very Limited|Slight Limitations|No Limitations",
    ),
    "braden_nutrition": (
        (86, 224058),
        "Very Poor|Prob. Inadequate|Adequate|Excellent",
        "Very Poor|Probably Inadequate|Adequate|Excellent",
    ),
    "braden_friction": (
        (83, 224059),
        "Problem|Potential Prob|No Apparent Prob",
        "Problem|Potential Problem|No Apparent Problem",
    ),
}
GCS: dict[str, Scale] = {
    "gcs_eye": (
        (184, 220739),
        "1 No Response|2 To pain|3 To speech|4 Spontaneously",
        "None|To Pain|To Speech|Spontaneously",
    ),
    "gcs_motor": (
        (454, 223901),
        "1 No Response|2 Abnorm extensn|3 Abnorm flexion|4 Flex-withdraws|5 Localizes Pain|6 Obeys Commands",
        "No response|Abnormal extension|Abnormal Flexion|Flex-withdraws|Localizes Pain|Obeys Commands",
    ),
    "gcs_verbal": (
        (723, 223900),
        "1 No Response|2 Incomp sounds|3 Inapprop words|4 Confused|5 Oriented",
        "No Response|Incomprehensible sounds|Inappropriate Words|Confused|Oriented",
    ),
}
GCS_VERBAL_INTUBATED: Scale = ((723, 223900), "1.0 ET/Trach", "No Response-ETT")
ASSISTANCE = "Total Lift|2 Person Assist|1 Person Assist|Supervised|Independent"
CARE: dict[str, Scale] = {
    "activity": ((31, 224084), "Bedrest|Chair|Ambulate", "Bedrest|Chair|Ambulate"),
    "assistance": ((54, 224085), ASSISTANCE, ASSISTANCE),
}
TURNED = "Side to Side|Side to Side|Side to Side|Back|Left Side|Right Side"
TURNED_BY_STAFF: Scale = ((704, 224082), TURNED, TURNED)
TURNS_ALONE: Scale = ((704, 224082), "Turns by self", "Turns by Self")
VENTILATOR_MODE: Scale = ((720, 223849), "Assist Control|CPAP+PS", "CMV/ASSIST/AutoFlow|CPAP/PSV")
DIETS = ("nothing", "tube", "parenteral", "liquid", "regular")
DIET: Scale = (
    (154, 224001),
    "NPO|Tube Feeding|TPN|Clear Liquid|House",
    "NPO|Tube Feeding|TPN|Clear liquid|House - Regular",
)
RHYTHMS = ("sinus", "tachycardia", "bradycardia", "fibrillation")
RHYTHM: Scale = (
    (212, 220048),
    "Normal Sinus|Sinus Tachy|Sinus Brady|Atrial Fib",
    "SR (Sinus Rhythm)|ST (Sinus Tachycardia)|SB (Sinus Bradycardia)|AF (Atrial Fibrillation)",
)

# Rows that have nothing to do with the patient: item, unit, and the values or range of values.
UNRELATED: tuple[list[tuple[int, str | None, str | range]], ...] = (
    [
        (113, "mmHg", range(3, 22)),
        (128, None, "Full Code|Do Not Resuscita"),
        (159, None, "None|Rare|Occasional"),
        (161, None, "None|PVC's|PAC's"),
        (550, None, "Universal|Contact"),
        (674, None, "Oral|Axillary|Rectal"),
        (1125, None, "MICU|CCU|SICU"),
        (1484, None, "Yes|No"),
        (5813, "mmHg", range(80, 100, 5)),
        (5815, "BPM", range(45, 65, 5)),
        (5820, "%", range(88, 94)),
        (8368, "mmHg", range(38, 85)),
        (8441, "mmHg", range(35, 90)),
        (8549, "BPM", range(110, 150, 5)),
    ],
    [
        (220051, "mmHg", range(38, 85)),
        (220180, "mmHg", range(35, 90)),
        (223753, None, "Calm/Cooperative|Sedated|Agitated"),
        (223781, None, "No|Yes"),
        (223792, None, "Repositioned|IV Push|Backrub"),
        (223986, None, "Clear|Rhonchi|Diminished"),
        (223987, None, "Clear|Crackles|Diminished"),
        (223999, None, "Teeth/Tissue WNL"),
        (224080, None, "30 Degrees|45 Degrees|Flat"),
        (224086, None, "Tolerated Well|Fair|Poor"),
        (224642, None, "Oral|Axillary|Blood"),
        (224650, None, "None|PVC's|PAC's"),
        (227969, None, "Adequate lighting|Bed locked in low position"),
    ],
)

"""A synthetic hospital: `patients` simulates what happens, `notes` and `mimic_iii` write it down.

Nothing here knows a label definition.
"""

# The three note seeds are a hospital's to edit (docs/note-mentions.md). evidence.note_phrases checks them.
# `fast: false` reads them without guessing their dialect, so short rows and mixed line ends do no harm.
seeds:
  - name: note_terms
    description: The names of a pressure injury in notes, as plain phrases. The v1 labels do not use them.
    config:
      fast: false
      column_types: {phrase: string, kind: string, meaning: string}

  - name: note_cues
    description: The phrases that change what a nearby term means, or that stop another cue.
    config:
      fast: false
      column_types: {phrase: string, kind: string, direction: string, reach: string, meaning: string}

  - name: note_details
    description: How notes write each stage and site.
    config:
      fast: false
      column_types: {phrase: string, kind: string, value: string, meaning: string}

  - name: code_stages
    description: The stage that a diagnosis code states. Codes have no dots, and _ stands for any one character.
    config:
      column_types: {code_system: string, code_pattern: string, stage: string, meaning: string}

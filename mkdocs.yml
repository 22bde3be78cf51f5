site_name: adaboost
site_description: AdaBoost with the textbook's numbers, and the working shown
exclude_docs: _tools/
watch: [src]

nav:
  - Start: index.md
  - The course:
      - The idea: idea.md
      - The algorithm: algorithm.md
      - Worked examples: example.md
      - Why it works: theory.md
      - Weak learners: learners.md
      - Real AdaBoost: real.md
      - Variants: variants.md
      - Bagging and boosting: bagging.md
  - Coursework:
      - Check your homework: homework.md
      - Answer syntax: answer-syntax.md
      - Check your program: program.md
      - For teachers: teachers.md
      - LaTeX and Markdown: latex.md
      - Conversions: conversions.md
  - In practice:
      - Your own data: data.md
      - Tuning and stopping: tuning.md
      - scikit-learn: scikit-learn.md
  - The project:
      - Reference: reference.md
      - Performance: performance.md
      - Contributing: contributing.md
      - Changelog: changelog.md

theme:
  name: material
  font: false # no outside host
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }
extra_css: [style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - attr_list
  - docs_mathml
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc: { permalink: true }

plugins:
  - search: # keeps 8.2 whole, and splits plot.boundary
      separator: '[\s\-,;:!=\[\]()"`/]+|\.(?!\d)|&[lg]t;'
  - markdown-exec: { ansi: false }
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_", "!^(get_params|set_params|from_blocks|report)$"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            docstring_section_style: list
            extensions: [docs_doctests]

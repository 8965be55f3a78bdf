- id: riftmap
  name: riftmap check
  description: Fail on new dependency cycles and new breaches of the project's architecture rules.
  entry: riftmap check
  args: [.]
  language: python
  # A cycle is a property of the whole project, and deleting a file can change it too.
  pass_filenames: false
  always_run: true

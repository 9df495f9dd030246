version: 1
locations:
  disk: {type: local, root: /srv/files}
automations:
  - name: Sort uploads into dated folders
    description: Moves each new file into a folder for the day, and keeps both when a name comes twice.
    trigger:
      type: file
      folder: disk:/uploads
    steps:
      - type: move
        to: "/sorted/{{local.year}}/{{local.month}}/{{local.day}}/"
        if_exists: keep_both

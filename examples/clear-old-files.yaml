# See what it would delete:
#   filewright run 'Clear old files' --dry-run
version: 1
locations:
  # A name of its own, so that applying another recipe never moves what this one deletes from.
  old: {type: local, root: /srv/files}
automations:
  - name: Clear old files
    description: Each night, deletes the files in an archive that are over 90 days old.
    trigger:
      type: schedule
      cron: "30 3 * * *"
    steps:
      - type: find
        root: old:/archive
        older_than: 90d
        steps:
          - type: delete

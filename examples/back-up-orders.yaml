# What Try it and `filewright example` set up, in a folder of their own.
version: 1
locations:
  example:
    type: local
    root: /srv/example
automations:
  - name: "Example: back up new orders"
    description: Checks each CSV that lands in the inbox, keeps a dated backup, and archives the original.
    trigger:
      type: file
      folder: example:/inbox
      extensions: [csv]
      poll: 10s
      settle: 1s
      read: {mode: whole}
      archive: {to: "/archive/{{local.year}}/"}
      failed_to: /failed/
    steps:
      - type: copy
        name: Keep a backup
        to: "/backup/{{local.year}}-{{local.month}}/{{file.basename}} ({{$count(data.content)}} orders).csv"
        if_exists: keep_both

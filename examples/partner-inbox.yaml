# Before it runs:
#   filewright secret set acme-password
# The partner then needs the fingerprint that this prints:
#   filewright location test inbox
version: 1
locations:
  inbox:
    type: inbox
    root: /srv/partners
    listen: 0.0.0.0:2222
    users:
      - {name: acme, password: {secret: acme-password}}
  disk: {type: local, root: /srv/files}
automations:
  - name: A partner inbox
    description: Gives partners an SFTP server of yours, files each upload under its sender, and tells you.
    trigger:
      type: file
      folder: inbox:/
      recursive: true
    steps:
      - type: move
        to: "disk:/received/{{actor.id}}/"
        if_exists: keep_both
      - type: notify
        text: "{{actor.id}} sent {{original_filename}}"

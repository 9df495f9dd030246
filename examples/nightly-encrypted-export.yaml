# Before it runs:
#   filewright key import partner partner.asc
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright location trust partner
version: 1
locations:
  disk: {type: local, root: /srv/files}
  partner: {type: sftp, host: sftp.example.com, user: shop, private_key: {secret: partner-key}}
automations:
  - name: Nightly encrypted export
    description: Each night, encrypts the exported files for a partner, sends them, and puts the originals away.
    trigger:
      type: schedule
      cron: "0 2 * * *"
    steps:
      - type: find
        root: disk:/export
        steps:
          - type: pgp_encrypt
            key: partner
            to: "partner:/incoming/{{local.year}}-{{local.month}}-{{local.day}}/"
          - type: move
            source: trigger
            to: "disk:/sent/{{local.year}}-{{local.month}}-{{local.day}}/"
            if_exists: keep_both
    on_error:
      - type: notify

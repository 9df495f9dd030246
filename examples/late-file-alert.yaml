# Before it runs:
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright secret set mail-password
#   filewright location trust partner
version: 1
locations:
  partner: {type: sftp, host: sftp.example.com, user: shop, private_key: {secret: partner-key}}
  disk: {type: local, root: /srv/files}
  mail: {type: smtp, host: smtp.example.com, from: alerts@example.com, password: {secret: mail-password}}
automations:
  - name: Alert when the daily file is late
    description: Fetches a partner's daily file, and mails you if none has come by nine on a weekday.
    trigger:
      type: file
      folder: partner:/daily
      poll: "*/5 * * * *"
      expect: {by: "0 9 * * mon-fri"}
    steps:
      - type: copy
        to: disk:/daily/
        if_exists: keep_both
    on_error:
      - type: email
        via: mail
        to: operations@example.com
        subject: The daily file needs attention
        text: "{{error.message}}"

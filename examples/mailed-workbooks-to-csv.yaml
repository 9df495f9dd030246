# Before it runs:
#   filewright secret set mail-password
version: 1
locations:
  mailbox: {type: imap, host: imap.example.com, user: reports@example.com, password: {secret: mail-password}}
  disk: {type: local, root: /srv/files}
automations:
  - name: Mailed workbooks to CSV
    description: Saves each workbook that a known sender mails as a CSV file.
    trigger:
      type: email
      mailbox: mailbox
      senders: ["@example.com"]
      extensions: [xlsx, xls, ods]
    steps:
      - type: convert
        to: "disk:/reports/{{file.basename}}.csv"
        if_exists: keep_both
    on_error:
      - type: notify

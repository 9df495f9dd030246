# Before it runs:
#   filewright key import bank bank.asc
#   filewright key generate own
#   filewright secret set bank-key < ~/.ssh/bank
#   filewright location trust bank
version: 1
locations:
  disk: {type: local, root: /srv/files}
  bank: {type: sftp, host: sftp.bank.example.com, user: acme, private_key: {secret: bank-key}}
automations:
  - name: Bank file with PGP and a checksum
    description: Signs and encrypts each payment file for the bank, and sends a checksum file after it.
    trigger:
      type: file
      folder: disk:/payments
      archive: {to: "/sent/{{date.year}}/"}
      failed_to: /failed/
    steps:
      # The bank may take its copy away at once, so the checksum is of one that stays here.
      - type: pgp_encrypt
        key: bank
        sign_with: own
        to: "disk:/encrypted/{{execution.id}}/"
      - type: inspect
        id: encrypted
        hash: sha256
      - type: move
        to: bank:/inbound/
      - type: write
        path: "bank:/inbound/{{original_filename}}.pgp.sha256"
        content: "{{steps.encrypted.hash}}  {{original_filename}}.pgp\n"
      - type: delete
        source: "disk:/encrypted/{{execution.id}}"
    on_error:
      - type: notify

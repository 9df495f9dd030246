# Before it runs:
#   filewright secret set bucket-id
#   filewright secret set bucket-key
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright location trust partner
version: 1
locations:
  bucket: {type: s3, bucket: acme-exports, region: eu-west-1, access_key: {secret: bucket-id}, secret_key: {secret: bucket-key}}
  partner: {type: sftp, host: sftp.example.com, user: shop, private_key: {secret: partner-key}}
automations:
  - name: A bucket mirrored to SFTP
    description: Copies each new or changed file in a bucket to the same path on a server. It deletes nothing.
    trigger:
      type: file
      folder: bucket:/
      recursive: true
      poll: "*/5 * * * *"
      settle: 0s
      concurrency: 8
    steps:
      - type: copy
        to: "partner:/mirror/{{original_path}}"
        if_exists: overwrite
    on_error:
      - type: notify

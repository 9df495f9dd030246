# Before it runs:
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright location trust partner
version: 1
locations:
  partner: {type: sftp, host: sftp.example.com, user: shop, private_key: {secret: partner-key}}
automations:
  - name: Orders from SFTP to an API
    description: Posts each line of each CSV on a partner's server, then archives the file.
    trigger:
      type: file
      folder: partner:/orders
      extensions: [csv]
      poll: "*/5 * * * *"
      read: {mode: per_line, concurrency: 8}
      archive: {to: "/archive/{{date.year}}/"}
      failed_to: /failed/
    steps:
      - type: webhook
        url: https://shop.example.com/orders
        body: '{"order": data.order, "item": data.item, "quantity": $number(data.quantity)}'
    on_error:
      - type: notify

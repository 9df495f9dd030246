# Posts each line of each CSV on a partner's SFTP server, then archives the file.
#
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright apply orders-to-api.yaml
#   filewright location trust partner
#   filewright serve
version: 1
locations:
  partner:
    type: sftp
    host: sftp.example.com
    user: shop
    private_key: {secret: partner-key}
automations:
  - name: Orders to the shop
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
      - type: webhook
        url: https://shop.example.com/alerts
        body: '{"text": original_filename & ": " & error.message}'

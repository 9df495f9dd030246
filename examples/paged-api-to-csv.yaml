# Before it runs:
#   filewright secret set shop-authorization   (such as: Bearer abc123)
#   filewright secret set partner-key < ~/.ssh/partner
#   filewright location trust partner
version: 1
locations:
  partner: {type: sftp, host: sftp.example.com, user: shop, private_key: {secret: partner-key}}
automations:
  - name: A paged API to a CSV on SFTP
    description: Each morning, gets every page of orders from an API, and leaves them as one CSV on a server.
    trigger:
      type: schedule
      cron: "0 6 * * *"
    steps:
      - type: webhook
        id: orders
        method: GET
        url: https://shop.example.com/orders
        authorization: {secret: shop-authorization}
        pages: {next: page.next, items: page.orders}
      - type: convert
        from: steps.orders.body
        to: "partner:/reports/orders-{{local.year}}-{{local.month}}-{{local.day}}.csv"
        skip_empty: true
    on_error:
      - type: notify

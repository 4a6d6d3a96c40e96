# yaml-language-server: $schema=../forecall.cases.schema.json
- request: Is Moby Dick on the shelf?
  tool: search_books
  arguments: { query: moby dick }
- request: Hold a copy of ISBN 9780547773742 for me.
  tool: reserve_book
  arguments: { isbn: "9780547773742" }
  before: [search_books]
- request: What have I borrowed?
  tool: list_loans
- request: Can I keep it a fortnight longer?
  tool: renew_loan
- request: Thank you, goodbye.
  tool: null

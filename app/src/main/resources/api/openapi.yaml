openapi: 3.1.0

info:
  title: Twinbook
  version: 0.1.0
  description: 'An event-sourced payments ledger. Amounts are whole minor units, exact to 64 bits: do not parse them as doubles. A call is on both ports unless it names one. Answers may gain fields.'
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - &payments {url: '{payments}', description: The payments port, variables: {payments: {default: 'http://127.0.0.1:7400'}}}
  - &admin {url: '{admin}', description: The admin port, variables: {admin: {default: 'http://127.0.0.1:7401'}}}

paths:
  /v1/commands:
    post:
      operationId: sendCommands
      tags: [Commands]
      summary: 'Send a command, or an array of them'
      description: 'An array always gets 200, with a reply for each command. After `retry` or a lost answer, send the same command with the same id.'
      security: [{token: [write]}, {token: [finance]}]
      requestBody: &commands
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: '#/components/schemas/Command'}
                - {type: array, items: {$ref: '#/components/schemas/Command'}, maxItems: 10000}
            example: {id: t1, type: transfer, from: alice, to: bob, amount: 250, currency: USD}
      responses: &replies
        '200':
          description: OK
          content:
            application/json:
              schema: {oneOf: [{$ref: '#/components/schemas/Reply'}, {type: array, items: {$ref: '#/components/schemas/Reply'}}]}
        '202':
          description: 'Pending: durable, and waiting on a bank or another Set.'
          content: {application/json: {schema: {$ref: '#/components/schemas/Reply'}}}
        '400': {$ref: '#/components/responses/Rejected'}
        '403': {$ref: '#/components/responses/Rejected'}
        '409': {$ref: '#/components/responses/Rejected'}
        '422': {$ref: '#/components/responses/Rejected'}
        '429': {$ref: '#/components/responses/Retry'}
        '503': {$ref: '#/components/responses/Retry'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/commands/dry-run:
    post:
      operationId: dryRunCommands
      tags: [Commands]
      summary: 'The reply that a command or an array would get now'
      description: 'Nothing is stored, and the ids stay free. Later commands of an array see what the earlier ones of their Set would do.'
      security: [{token: [write]}, {token: [finance]}]
      requestBody: *commands
      responses: *replies
  /v1/commands/preview:
    post:
      operationId: previewCommand
      tags: [Commands]
      summary: The dry run of one command, with what it would book
      security: [{token: [write]}, {token: [finance]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Command'}
            example: {id: r1, type: reverse, transfer: t1}
      responses:
        '200':
          description: 'OK, whatever the reply.'
          content:
            application/json:
              schema:
                type: object
                required: [reply, entries, outcomes]
                properties:
                  reply: {$ref: '#/components/schemas/Reply'}
                  entries:
                    type: array
                    description: Of the accounts that the token may read.
                    items:
                      type: object
                      required: [account, currency, scale, amount]
                      properties:
                        account: {type: string}
                        currency: {type: string}
                        scale: {type: integer}
                        amount: {type: integer, format: int64, description: Positive for a credit.}
                        balance: {type: integer, format: int64, description: 'Afterwards. Left out where the entry would await an approval.'}
                  outcomes:
                    type: array
                    description: The replies that other commands would get. Only for a token that may read every name.
                    items: {$ref: '#/components/schemas/Reply'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/commands/{id}:
    get:
      operationId: getReply
      tags: [Commands]
      summary: A command's current reply
      security: [{token: [read]}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: api-pay}
        - {$ref: '#/components/parameters/set'}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Reply'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/accounts/{account}:
    get:
      operationId: getAccount
      tags: [Accounts]
      summary: An account
      security: [{token: [read]}]
      parameters:
        - {name: account, in: path, required: true, schema: {type: string}, example: api-shop}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
        - {$ref: '#/components/parameters/at'}
        - {$ref: '#/components/parameters/seq'}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/accounts/{account}/entries:
    get:
      operationId: listEntries
      tags: [Accounts]
      summary: An account's entries
      security: [{token: [read]}]
      parameters:
        - {name: account, in: path, required: true, schema: {type: string}, example: api-shop}
        - {name: from, in: query, description: 'A time or a day, inclusive.', schema: {type: string}}
        - {name: to, in: query, description: 'A time, exclusive; or a day, which counts whole.', schema: {type: string}}
        - {name: sort, in: query, schema: {type: string, enum: [oldest, newest]}}
        - &seenVersion {name: version, in: query, description: 'A version that you have seen, for `behind`.', schema: {type: integer, format: int64}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [entries, next]
                properties:
                  entries: {type: array, items: {$ref: '#/components/schemas/Entry'}}
                  next: {type: [string, 'null']}
                  behind: &behind {type: boolean, description: 'True in a cached read that may lack the newest rows; otherwise left out.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/accounts:
    get:
      operationId: findAccounts
      tags: [Accounts]
      summary: Accounts, by name
      description: Also takes `metadata.KEY=VALUE`, for any keys. A cursor keeps its filters.
      security: [{token: [read]}]
      parameters:
        - {name: prefix, in: query, description: 'Only names that start so.', schema: {type: string}}
        - {name: currency, in: query, description: 'Only in this currency.', schema: {type: string}}
        - {name: status, in: query, description: 'open, frozen or closed.', schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [accounts, next]
                properties:
                  accounts: {type: array, items: {$ref: '#/components/schemas/Account'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/orders:
    get:
      operationId: findOrders
      tags: [Orders]
      summary: Orders, newest first
      description: Also takes `metadata.KEY=VALUE`, for any keys. A cursor keeps its filters.
      security: [{token: [read]}]
      parameters:
        - {name: state, in: query, description: 'created, paying, paid, closed, refunded or cancelled.', schema: {type: string}}
        - {name: payee, in: query, description: 'Only those that pay this account.', schema: {type: string}}
        - {name: payer, in: query, description: 'Only those that this account pays.', schema: {type: string}}
        - {name: reference, in: query, description: 'Only with exactly this reference.', schema: {type: string}}
        - {name: from, in: query, description: 'From this day or RFC 3339 time.', schema: {type: string}}
        - {name: to, in: query, description: 'To the end of this day, or before this time.', schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [orders, next]
                properties:
                  orders: {type: array, items: {$ref: '#/components/schemas/Order'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/holds:
    get:
      operationId: findHolds
      tags: [Accounts]
      summary: Holds, by name
      description: Also takes `metadata.KEY=VALUE`, for any keys. A cursor keeps its filters.
      security: [{token: [read]}]
      parameters:
        - {name: account, in: query, description: 'Only those of this account.', schema: {type: string}}
        - {name: state, in: query, description: 'held, captured, released or expired.', schema: {type: string}}
        - {name: reference, in: query, description: 'Only with exactly this reference.', schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [holds, next]
                properties:
                  holds: {type: array, items: {$ref: '#/components/schemas/HoldState'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/transactions:
    get:
      operationId: findTransactions
      tags: [Accounts]
      summary: Transactions, newest first
      description: Also takes `metadata.KEY=VALUE`, for any keys. A cursor keeps its filters.
      security: [{token: [read]}]
      parameters:
        - {name: reference, in: query, description: 'Only with exactly this reference.', schema: {type: string}}
        - {name: account, in: query, description: 'Only those of this account.', schema: {type: string}}
        - {name: order, in: query, description: 'Only those of this order.', schema: {type: string}}
        - {name: amount, in: query, description: 'Only with an entry of so many minor units.', schema: {type: integer, format: int64}}
        - {name: type, in: query, description: 'Only events of this type, such as transferred.', schema: {type: string}}
        - {name: actor, in: query, description: 'Only those that this token sent.', schema: {type: string}}
        - {name: from, in: query, description: 'From this day or RFC 3339 time.', schema: {type: string}}
        - {name: to, in: query, description: 'To the end of this day, or before this time.', schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [transactions, next]
                properties:
                  transactions: {type: array, items: {$ref: '#/components/schemas/Transaction'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/balances:
    get:
      operationId: findBalances
      tags: [Accounts]
      summary: Balances, one for each currency
      description: Also takes `metadata.KEY=VALUE`, for any keys. A cursor keeps its filters.
      security: [{token: [read]}]
      parameters:
        - {name: prefix, in: query, description: 'Only names that start so.', schema: {type: string}}
        - {name: currency, in: query, description: 'Only in this currency.', schema: {type: string}}
        - {name: status, in: query, description: 'open, frozen or closed.', schema: {type: string}}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [balances, next]
                properties:
                  balances: {type: array, items: {$ref: '#/components/schemas/BalanceSum'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/holds/{hold}:
    get:
      operationId: getHold
      tags: [Accounts]
      summary: A hold
      security: [{token: [read]}]
      parameters:
        - {name: hold, in: path, required: true, schema: {type: string}, example: api-hold}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HoldState'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/transactions/{id}:
    get:
      operationId: getTransaction
      tags: [Accounts]
      summary: The transaction of a command
      security: [{token: [read]}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: api-pay}
        - {name: set, in: query, description: The first Set by default., schema: {type: string}}
        - {name: seq, in: query, description: Which of the command's transactions; the first by default., schema: {type: integer, format: int64}}
        - {$ref: '#/components/parameters/read'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Transaction'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/orders/{order}:
    get:
      operationId: getOrder
      tags: [Orders]
      summary: An order
      security: [{token: [read]}]
      parameters:
        - {name: order, in: path, required: true, schema: {type: string}, example: api-order}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
        - {$ref: '#/components/parameters/at'}
        - {$ref: '#/components/parameters/seq'}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/orders/{order}/events:
    get:
      operationId: listOrderEvents
      tags: [Orders]
      summary: 'An order''s history, oldest first'
      security: [{token: [read]}]
      parameters:
        - {name: order, in: path, required: true, schema: {type: string}, example: api-order}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
        - *seenVersion
        - {name: limit, in: query, description: 'Events a page; 1,000 by default, and at most.', schema: {type: integer}}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [events, next]
                properties:
                  events: {type: array, items: {$ref: '#/components/schemas/OrderEvent'}}
                  next: {type: [string, 'null']}
                  behind: *behind
        default: {$ref: '#/components/responses/Problem'}
  /v1/orders/{order}/cashier:
    get:
      operationId: getCashier
      tags: [Orders]
      summary: All that a payment page shows
      security: [{token: [read]}]
      parameters:
        - {name: order, in: path, required: true, schema: {type: string}, example: api-order}
        - {name: payer, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [order, payee, channels]
                properties:
                  order: {$ref: '#/components/schemas/Order'}
                  payee: {$ref: '#/components/schemas/Party'}
                  payer: {$ref: '#/components/schemas/Party'}
                  channels: {type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/merchants:
    get:
      operationId: listMerchants
      tags: [Orders]
      summary: Merchants that take `order@any`
      security: [{token: [read]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [merchants]
                properties:
                  merchants: {type: array, items: {$ref: '#/components/schemas/Merchant'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/merchants/{merchant}:
    post:
      operationId: declareMerchant
      tags: [Orders]
      summary: Declare a name's accounts in several Sets to be one merchant's
      security: [{token: [admin]}]
      parameters: [{name: merchant, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [sets], properties: {sets: {type: array, items: {type: string}}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Merchant'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeMerchant
      tags: [Orders]
      summary: End that declaration
      security: [{token: [admin]}]
      parameters: [{name: merchant, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [removed], properties: {removed: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/documents:
    get:
      operationId: listDocuments
      tags: [Documents]
      summary: Documents by prefix
      security: [{token: [read]}]
      parameters:
        - {name: prefix, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [documents, next]
                properties:
                  documents: {type: array, items: {$ref: '#/components/schemas/Document'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/documents/{document}:
    get:
      operationId: getDocument
      tags: [Documents]
      summary: 'A document''s content, with an ETag, and its version in Document-Version'
      security: [{token: [read]}]
      parameters:
        - {name: document, in: path, required: true, schema: {type: string}, example: api-terms}
        - {name: version, in: query, schema: {type: integer, format: int64}}
        - {$ref: '#/components/parameters/read'}
        - {$ref: '#/components/parameters/min_seq'}
        - {name: If-None-Match, in: header, schema: {type: string}}
        - {name: If-Match, in: header, schema: {type: string}}
      responses:
        '200': {description: OK, content: {'*/*': {}}}
        '304': {description: The document has the ETag in If-None-Match.}
        '412': {$ref: '#/components/responses/Problem'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/endpoints:
    post:
      operationId: addEndpoint
      tags: [Notifications]
      summary: Notify a URL of a payee's events
      security: [{token: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url]
              properties:
                payee: {$ref: '#/components/schemas/Name'}
                prefix: {type: string, description: 'In place of payee: every account whose name starts so, in all Sets unless it ends in @set.'}
                max_in_flight: {type: integer, minimum: 1, maximum: 10000, default: 1000}
                url: {type: string}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        '202':
          description: Stored; it holds once the payee's Set is back.
          content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listEndpoints
      tags: [Notifications]
      summary: 'Endpoints, without secrets'
      security: [{token: [admin]}]
      parameters: [{name: payee, in: query, schema: {type: string}}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [endpoints]
                properties:
                  endpoints: {type: array, items: {$ref: '#/components/schemas/Endpoint'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/endpoints/{endpoint}:
    delete:
      operationId: removeEndpoint
      tags: [Notifications]
      summary: 'Remove an endpoint, and drop what it is owed'
      security: [{token: [admin]}]
      parameters: [{name: endpoint, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [removed], properties: {removed: {type: string}}}}}
        '202':
          description: Stored; it holds once the payee's Set is back.
          content: {application/json: {schema: {type: object, required: [removed], properties: {removed: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/endpoints/{endpoint}/rotate:
    post:
      operationId: rotateEndpointSecret
      tags: [Notifications]
      summary: Give an endpoint a new secret
      security: [{token: [admin]}]
      parameters:
        - {name: endpoint, in: path, required: true, schema: {type: string}}
        - {name: overlap, in: query, description: How long the old secret signs too., schema: {type: string, default: P7D}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/endpoints/{endpoint}/notifications:
    get:
      operationId: listNotifications
      tags: [Notifications]
      summary: 'An endpoint''s notifications, newest first'
      security: [{token: [read]}]
      parameters:
        - {name: endpoint, in: path, required: true, schema: {type: string}}
        - {name: state, in: query, schema: {type: string, enum: [pending, delivered, failed]}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [notifications, next]
                properties:
                  notifications: {type: array, items: {$ref: '#/components/schemas/Notification'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/notifications/{notification}/resend:
    post:
      operationId: resendNotification
      tags: [Notifications]
      summary: Send a notification again
      security: [{token: [admin]}]
      parameters: [{name: notification, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [resent], properties: {resent: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/approvals:
    get:
      operationId: listApprovals
      tags: [Access]
      summary: 'What waits for a second identity, Set by Set and oldest first'
      description: Decide each with the command `approve` or `decline`. Only an admin sees those of destinations and tokens, in the Set `sys`.
      security: [{token: [read]}, {token: [finance]}]
      parameters: [{$ref: '#/components/parameters/set'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [approvals, next]
                properties:
                  approvals: {type: array, items: {$ref: '#/components/schemas/Approval'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/steps:
    get:
      operationId: listSteps
      tags: [Banks]
      summary: What waits on a bank or another Set
      security: [{token: [read]}]
      parameters:
        - {$ref: '#/components/parameters/set'}
        - {$ref: '#/components/parameters/cursor'}
        - {name: sort, in: query, description: 'By Set and id unless given.', schema: {type: string, enum: [id, oldest]}}
        - {name: limit, in: query, description: 'With `sort=oldest`: 100 by default, 1,000 at most.', schema: {type: integer}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [steps, next]
                properties:
                  steps: {type: array, items: {$ref: '#/components/schemas/Step'}}
                  next: {type: [string, 'null']}
                  total: {type: integer, description: 'With `sort=oldest`: the steps on all pages.'}
                  unanswered: {type: array, items: {type: string}, description: 'With `sort=oldest`: the Sets that were silent, and may have more.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/steps/restore:
    post:
      operationId: restoreSteps
      tags: [Banks]
      summary: 'For `twinbook set-aside --resubmit`: put back the parts of steps that a Set lost'
      security: [{token: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [events]
              properties:
                events:
                  type: array
                  maxItems: 500
                  items:
                    type: object
                    required: [avro]
                    properties:
                      avro: {type: string, contentEncoding: base64, description: A set-aside event.}
                      settled: {type: string, enum: [succeeded, failed], description: What an operator later settled its step as.}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [replies, finished]
                properties:
                  replies: {type: array, items: {$ref: '#/components/schemas/Reply'}}
                  finished: {type: boolean, description: Repeat the call until this is true.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/channels/{channel}/callback:
    post:
      operationId: takeCallback
      tags: [Banks]
      summary: 'A bank''s late answer, signed with the channel''s secret'
      security: []
      parameters:
        - {name: channel, in: path, required: true, schema: {type: string}}
        - {name: Twinbook-Signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, set, status]
              properties:
                id: {type: string}
                set: {type: string}
                status: {type: string, enum: [succeeded, failed]}
              additionalProperties: true
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reports/{report}:
    get:
      operationId: getReport
      tags: [Finance]
      summary: 'A report; JSON is in minor units, the other formats in major'
      security: [{token: [read]}]
      parameters:
        - {name: report, in: path, required: true, schema: {type: string, enum: [trial-balance, statement, settlement, journal, balance-sheet, income-statement, general-ledger]}, example: trial-balance}
        - {$ref: '#/components/parameters/day'}
        - {$ref: '#/components/parameters/month'}
        - {name: by, in: query, description: 'The default is `effective`, but `booked` for one closed day.', schema: {type: string, enum: [effective, booked]}}
        - {name: exclude_prefix, in: query, schema: {type: string}}
        - {name: prefix, in: query, schema: {type: string}}
        - {name: set, in: query, schema: {type: string}}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: to, in: query, schema: {type: string, format: date}}
        - {$ref: '#/components/parameters/zone'}
        - {$ref: '#/components/parameters/account'}
        - {name: format, in: query, schema: {type: string, enum: [json, text, csv, xlsx]}}
        - {name: by_chart, in: query, description: Sum a trial balance by the chart of accounts., schema: {type: boolean}}
        - {name: current_chart, in: query, description: 'Use the current chart, also for a closed month.', schema: {type: boolean}}
        - {name: line, in: query, description: List the accounts behind the line of this code instead., schema: {type: string}}
        - {name: offset, in: query, description: 'With `line`: how many accounts to skip.', schema: {type: integer, format: int64, minimum: 0}}
        - {name: limit, in: query, description: 'With `line`: how many accounts to give. The default is all.', schema: {type: integer, format: int64, minimum: 0}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: object}}
            text/plain: {}
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: getReportInOneCurrency
      tags: [Finance]
      summary: 'A report in one currency, by the rates file in the body; it changes nothing'
      security: [{token: [read]}]
      parameters:
        - {name: report, in: path, required: true, schema: {type: string, enum: [balance-sheet, income-statement]}, example: balance-sheet}
        - {name: in, in: query, required: true, schema: {type: string}, example: EUR}
        - {$ref: '#/components/parameters/day'}
        - {$ref: '#/components/parameters/month'}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: to, in: query, schema: {type: string, format: date}}
        - {$ref: '#/components/parameters/zone'}
        - {$ref: '#/components/parameters/account'}
        - {name: prefix, in: query, schema: {type: string}}
        - {name: exclude_prefix, in: query, schema: {type: string}}
        - {name: set, in: query, schema: {type: string}}
        - {name: current_chart, in: query, schema: {type: boolean}}
        - {name: format, in: query, schema: {type: string, enum: [json, text, csv, xlsx]}}
        - {name: name, in: query, description: What messages call the file., schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: member, in: query, schema: {type: string}}
        - {name: date_order, in: query, schema: {type: string, enum: [dmy, mdy, ymd]}}
        - {name: decimal_mark, in: query, schema: {type: string, enum: [point, comma]}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '200':
          description: OK
          content:
            application/json: {schema: {type: object}}
            text/plain: {}
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: '#/components/responses/Problem'}
  /v1/chart:
    get:
      operationId: getChart
      tags: [Finance]
      summary: 'The current chart of accounts, or the one that the reports of a month use'
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/month'}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Chart'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: setChart
      tags: [Finance]
      summary: 'Replace the chart of accounts by a CSV or XLSX file of prefix, code, name and type'
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {name: name, in: query, description: What messages call the file., schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: member, in: query, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Chart'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations:
    get:
      operationId: listReconciliations
      tags: [Finance]
      summary: Each reconciled channel or account
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [reconciliations]
                properties:
                  reconciliations: {type: array, items: {$ref: '#/components/schemas/Reconciliation'}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: reconcile
      tags: [Finance]
      summary: Match a statement file, or an archive of them, with a channel or an account
      description: If one bank account stands for several, give both `channel` and `account`, or join names with commas.
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/channel'}
        - {$ref: '#/components/parameters/account'}
        - {name: name, in: query, schema: {type: string}}
        - {name: their_account, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/day'}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: to, in: query, schema: {type: string, format: date}}
        - {$ref: '#/components/parameters/zone'}
        - {name: mirror, in: query, schema: {type: boolean}}
        - {name: book_fees_to, in: query, description: 'The account for the fees; with commas, one for each currency.', schema: {type: string}}
        - {name: book_suggested, in: query, description: Book the commands that breaks suggest., schema: {type: boolean}}
        - {name: opening_balance, in: query, description: 'Their balance before the first statement, such as `1200.00` or `EUR:1200.00,USD:0`.', schema: {type: string}}
        - {name: dry_run, in: query, schema: {type: boolean}}
        - {name: currency, in: query, schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: date_order, in: query, schema: {type: string}}
        - {name: decimal_mark, in: query, schema: {type: string}}
        - {name: debit_sign, in: query, schema: {type: string}}
        - {name: profile, in: query, description: 'A profile as JSON, in place of the saved one.', schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: member, in: query, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/undo:
    post:
      operationId: undoReconciliation
      tags: [Finance]
      summary: Take back the latest import or any resolution, and reverse its adjusting entry
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/channel'}
        - {$ref: '#/components/parameters/account'}
        - {name: change, in: query, description: 'Take back only this change. It makes a retry safe. It is needed right after an undo, and for a change that another token made.', schema: {type: integer, format: int64}}
        - {name: dry_run, in: query, schema: {type: boolean}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [change, undone, adjustments, dry_run]
                properties:
                  change: {type: integer, format: int64}
                  undone: {type: string}
                  adjustments: {type: array, items: {type: string}}
                  dry_run: {type: boolean}
                  own: {type: boolean, description: 'In a dry run without `change`, whether this token made the latest change.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/status:
    get:
      operationId: getReconciliation
      tags: [Finance]
      summary: The covered days, the proof and the saved profile of a channel or an account
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      parameters: [{$ref: '#/components/parameters/channel'}, {$ref: '#/components/parameters/account'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [open_breaks, proofs]
                properties:
                  channel: {type: string}
                  account: {type: string}
                  from: {type: string, format: date}
                  to: {type: string, format: date}
                  open_breaks: {type: integer}
                  proofs: {type: array, items: {type: object}}
                  profile: {type: object}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/history:
    get:
      operationId: listReconciliationChanges
      tags: [Finance]
      summary: The imports and resolutions of a channel or an account, newest first
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/channel'}
        - {$ref: '#/components/parameters/account'}
        - {name: before, in: query, description: The `next` of the page before., schema: {type: integer, format: int64}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [changes]
                properties:
                  next: {type: integer, format: int64}
                  changes:
                    type: array
                    items:
                      type: object
                      required: [change, opened, closed, state]
                      properties:
                        change: {type: object, description: 'Its `id`, its `description`, and what it booked.'}
                        by: {type: string}
                        time: {type: string, format: date-time}
                        note: {type: string}
                        stays_booked: {type: array, items: {type: string}, description: 'Its suggested commands, which an undo does not reverse.'}
                        opened: {type: integer, description: How many breaks it opened.}
                        closed: {type: integer, description: How many breaks it cleared or resolved.}
                        state: {type: string, enum: [undoable, built_on, undoing, undone]}
                        undone_by: {type: string}
                        undone_at: {type: string, format: date-time}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/preview:
    post:
      operationId: previewStatement
      tags: [Finance]
      summary: The first rows of a CSV or XLSX file
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: date_order, in: query, schema: {type: string}}
        - {name: decimal_mark, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: member, in: query, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [rows, garbled]
                properties:
                  rows:
                    type: array
                    items: {type: object, properties: {line: {type: integer}, cells: {type: array, items: {type: string}}}}
                  headings: {type: integer, description: The line that looks most like headings.}
                  garbled: {type: boolean, description: Whether some bytes are not text in this encoding.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/profile:
    post:
      operationId: saveStatementProfile
      tags: [Finance]
      summary: Save how the statements of a channel or an account are read; an empty profile removes it
      servers: [*admin]
      security: [{token: [finance]}]
      parameters: [{$ref: '#/components/parameters/channel'}, {$ref: '#/components/parameters/account'}]
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
        default: {$ref: '#/components/responses/Problem'}
  /v1/reconciliations/desk/{step}:
    post:
      operationId: serveDesk
      tags: [Finance]
      summary: For `twinbook reconcile` only; it may change
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {name: step, in: path, required: true, schema: {type: string}}
        - {$ref: '#/components/parameters/channel'}
        - {$ref: '#/components/parameters/account'}
      requestBody: {required: true, content: {application/json: {schema: {}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/breaks:
    get:
      operationId: listBreaks
      tags: [Finance]
      summary: Differences from outside statements
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/channel'}
        - {$ref: '#/components/parameters/account'}
        - {name: state, in: query, schema: {type: string, enum: [open, closed]}}
        - {name: offset, in: query, schema: {type: integer}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [total, breaks]
                properties:
                  total: {type: integer}
                  breaks: {type: array, items: {$ref: '#/components/schemas/Break'}}
                  next: {type: integer}
        default: {$ref: '#/components/responses/Problem'}
  /v1/breaks/resolve:
    post:
      operationId: resolveBreaks
      tags: [Finance]
      summary: 'Close breaks with a note, and perhaps an adjustment'
      servers: [*admin]
      security: [{token: [finance]}]
      parameters: [{$ref: '#/components/parameters/channel'}, {$ref: '#/components/parameters/account'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [breaks, note]
              properties:
                breaks: {type: array, items: {type: integer, format: int64}}
                note: {type: string}
                adjust: {$ref: '#/components/schemas/Name'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [breaks]
                properties:
                  breaks: {type: array, items: {$ref: '#/components/schemas/Break'}}
                  change: {type: integer, format: int64}
                  awaiting_approval: {type: string, description: 'The adjusting entry, if the breaks close only once it is approved.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/breaks/book:
    post:
      operationId: bookBreaks
      tags: [Finance]
      summary: Book the commands that breaks suggest, once
      servers: [*admin]
      security: [{token: [finance]}]
      parameters: [{$ref: '#/components/parameters/channel'}, {$ref: '#/components/parameters/account'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [breaks]
              properties:
                breaks: {type: array, items: {type: integer, format: int64}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [breaks]
                properties:
                  breaks: {type: array, items: {$ref: '#/components/schemas/Break'}}
                  change: {type: integer, format: int64}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/close:
    post:
      operationId: closeDay
      tags: [Jobs]
      summary: Close a day or a month
      servers: [*admin]
      security: [{token: [finance]}]
      parameters: [{$ref: '#/components/parameters/day'}, {$ref: '#/components/parameters/month'}, {$ref: '#/components/parameters/zone'}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/closes:
    post:
      operationId: listCloses
      tags: [Jobs]
      summary: The closed days and months
      servers: [*admin]
      security: [{token: [read]}, {token: [finance]}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/settle:
    post:
      operationId: settle
      tags: [Jobs]
      summary: Pay out merchants' takings of a day
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/day'}
        - {$ref: '#/components/parameters/zone'}
        - {$ref: '#/components/parameters/account'}
        - {name: dry_run, in: query, schema: {type: boolean}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/payout-to:
    post:
      operationId: setDestination
      tags: [Jobs]
      summary: 'List, set or remove merchants'' destinations'
      servers: [*admin]
      security: [{token: [admin]}]
      parameters:
        - {$ref: '#/components/parameters/account'}
        - {$ref: '#/components/parameters/channel'}
        - {name: destination, in: query, schema: {type: string}}
        - {name: name, in: query, schema: {type: string}}
        - {name: reserve, in: query, schema: {type: string}, description: 'Such as `10%:P30D`.'}
        - {name: delay, in: query, schema: {type: string}, description: 'Such as `P2D`.'}
        - {name: minimum, in: query, schema: {type: string}, description: 'Minor units, or major units with a decimal point.'}
        - {name: remove, in: query, schema: {type: boolean}}
        - {name: dry_run, in: query, schema: {type: boolean}, description: Only with a body.}
      requestBody:
        description: Many merchants, in place of the parameters. All are checked before any is stored.
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                destinations:
                  type: array
                  items:
                    type: object
                    required: [account]
                    properties:
                      account: {type: string}
                      channel: {type: string}
                      destination: {type: string}
                      name: {type: string}
                      reserve: {type: string}
                      delay: {type: string}
                      minimum: {type: string}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/payment-file:
    post:
      operationId: paymentFile
      tags: [Jobs]
      summary: 'Make, list or fetch a channel''s payment files'
      servers: [*admin]
      security: [{token: [finance]}]
      parameters:
        - {$ref: '#/components/parameters/channel'}
        - {name: task, in: query, schema: {type: string, enum: [list, waiting, make, content, written, confirm], default: list}}
        - {name: id, in: query, schema: {type: string}, description: 'The file, for `content` and `written`.'}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/events:
    post:
      operationId: printEvents
      tags: [Jobs]
      summary: Events of the log
      servers: [*admin]
      security: [{token: [read]}]
      parameters:
        - {$ref: '#/components/parameters/set'}
        - {$ref: '#/components/parameters/account'}
        - {name: order, in: query, schema: {type: string}}
        - {name: command, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
        - {name: from, in: query, schema: {type: string, format: date-time}}
        - {name: to, in: query, schema: {type: string, format: date-time}}
        - {name: after, in: query, schema: {type: integer, format: int64}}
        - {name: limit, in: query, schema: {type: integer, format: int64}}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/audit:
    post:
      operationId: audit
      tags: [Jobs]
      summary: Compare every copy with the log
      servers: [*admin]
      security: [{token: [operate]}]
      parameters:
        - {name: repair, in: query, schema: {type: boolean}}
        - {name: only, in: query, schema: {type: string, enum: [all, state]}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/findings:
    post:
      operationId: listFindings
      tags: [Jobs]
      summary: What audits have found
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{$ref: '#/components/parameters/limit'}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/rebuild:
    post:
      operationId: rebuild
      tags: [Jobs]
      summary: 'Rebuild some of `state,sql,redis,topic` from the log'
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{name: stores, in: query, description: "Default: state and sql, and redis if the city has one", schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/replay:
    post:
      operationId: replay
      tags: [Jobs]
      summary: Send a range of the log to a Kafka topic of your own
      servers: [*admin]
      security: [{token: [admin]}]
      parameters:
        - {name: topic, in: query, required: true, schema: {type: string}}
        - {name: set, in: query, description: "Default: all but sys", schema: {type: string}}
        - {name: after, in: query, description: After this seq of one Set, schema: {type: integer, format: int64}}
        - {name: until, in: query, description: Up to and including this seq, schema: {type: integer, format: int64}}
        - {name: from, in: query, description: From this time on, schema: {type: string, format: date-time}}
        - {name: to, in: query, description: Before this time, schema: {type: string, format: date-time}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/months:
    post:
      operationId: listMonths
      tags: [Jobs]
      summary: List the months of the SQL tables
      servers: [*admin]
      security: [{token: [operate]}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/months/drop:
    post:
      operationId: dropMonths
      tags: [Jobs]
      summary: Drop the months before one from the SQL tables
      servers: [*admin]
      security: [{token: [admin]}]
      parameters: [{name: before, in: query, required: true, description: A month such as 2026-01, schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/months/rebuild:
    post:
      operationId: rebuildMonths
      tags: [Jobs]
      summary: Rebuild dropped months from the log
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{name: from, in: query, required: true, description: A month such as 2026-01, schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/mend-log:
    post:
      operationId: mendLog
      tags: [Jobs]
      summary: Mend a Set's log from another city
      servers: [*admin]
      security: [{token: [operate]}]
      parameters:
        - {name: set, in: query, required: true, schema: {type: string}}
        - {name: from, in: query, required: true, schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/resume:
    post:
      operationId: resume
      tags: [Jobs]
      summary: End the pause of outward calls after a restore
      servers: [*admin]
      security: [{token: [admin]}]
      parameters: [{name: reason, in: query, schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/backup/snapshot:
    post:
      operationId: getSnapshot
      tags: [Jobs]
      summary: 'For `twinbook backup`: the heads of the logs'
      servers: [*admin]
      security: [{token: [operate]}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/backup/holds:
    post:
      operationId: holdsPosition
      tags: [Jobs]
      summary: 'For `twinbook backup`: whether a log has a position'
      servers: [*admin]
      security: [{token: [operate]}]
      parameters:
        - {name: set, in: query, required: true, schema: {type: string}}
        - {name: seq, in: query, schema: {type: integer, format: int64}}
        - {name: hash, in: query, required: true, schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/backup/batches:
    post:
      operationId: readBatches
      tags: [Jobs]
      summary: 'For `twinbook backup`: the batches after a position'
      servers: [*admin]
      security: [{token: [operate]}]
      parameters:
        - {name: set, in: query, required: true, schema: {type: string}}
        - {name: seq, in: query, schema: {type: integer, format: int64}}
        - {name: hash, in: query, required: true, schema: {type: string}}
        - {name: until, in: query, schema: {type: integer, format: int64}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /health:
    get:
      operationId: getHealth
      tags: [Operations]
      summary: Whether the port answers
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /ready:
    get:
      operationId: getReady
      tags: [Operations]
      summary: Whether this node can get a command committed; 503 if not
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/status:
    get:
      operationId: getStatus
      tags: [Operations]
      summary: How each part of the node is doing
      security: [{token: [read]}, {token: [finance]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [city, node, admin, sets]
                properties:
                  city: {type: string}
                  node: {type: string}
                  admin: {type: string}
                  sets: {type: array, items: {type: object}}
                additionalProperties: true
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      operationId: getMetrics
      tags: [Operations]
      summary: Metrics for Prometheus
      servers: [*admin]
      security: [{token: [read]}]
      responses:
        '200': {description: OK, content: {text/plain: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports/settings:
    get:
      operationId: importSettings
      tags: [Operations]
      summary: The Sets, assets, zone and time by which `twinbook import` checks a file
      security: [{token: [finance]}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports/lookup:
    post:
      operationId: importLookup
      tags: [Operations]
      summary: Which of at most 4,000 accounts and command ids a Set has, for `twinbook import`
      security: [{token: [finance]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [set, accounts, ids]
              properties:
                set: {type: string}
                accounts: {type: array, items: {type: string}}
                ids: {type: array, items: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sets:
    post:
      operationId: addSet
      tags: [Operations]
      summary: Add a Set
      security: [{token: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
                home: {type: string}
                backup: {type: string}
                async: {type: boolean}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Set'}}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listSets
      tags: [Console]
      summary: 'The Sets, `sys` included'
      servers: [*admin]
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [sets]
                properties:
                  sets: {type: array, items: {$ref: '#/components/schemas/Set'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/alerts/{alert}/payments:
    get:
      operationId: listAlertPayments
      tags: [Operations]
      summary: 'The payments that fired an alert, newest first'
      security: [{token: [admin]}]
      parameters:
        - {name: alert, in: path, required: true, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [alert, payments]
                properties:
                  alert: {$ref: '#/components/schemas/Alert'}
                  next: {type: string}
                  payments:
                    type: array
                    items:
                      type: object
                      required: [seq, time, transaction, type, amount, currency, scale]
                      properties:
                        seq: {type: integer, format: int64}
                        time: {type: string, format: date-time}
                        transaction: {type: string}
                        type: {type: string}
                        amount: {type: integer, format: int64, description: Money in is positive.}
                        currency: {type: string}
                        scale: {type: integer}
                        counterparty: {type: string}
                        order: {type: string}
                        reference: {type: string}
        default: {$ref: '#/components/responses/Problem'}
  /v1/alerts:
    get:
      operationId: listAlerts
      tags: [Operations]
      summary: 'Risk alerts, newest first'
      security: [{token: [admin]}]
      parameters:
        - {$ref: '#/components/parameters/account'}
        - {name: rule, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [alerts, next]
                properties:
                  alerts: {type: array, items: {$ref: '#/components/schemas/Alert'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/routes:
    get:
      operationId: listRoutes
      tags: [Operations]
      summary: The health of each route
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Routes'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/routes/decisions:
    get:
      operationId: listDecisions
      tags: [Operations]
      summary: Why routes were blocked and opened
      security: [{token: [read]}, {token: [operate]}]
      parameters:
        - {name: route, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [decisions, next]
                properties:
                  decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/routes/{route}:
    post:
      operationId: overrideRoute
      tags: [Operations]
      summary: Block or open a route by hand
      security: [{token: [operate]}]
      parameters: [{name: route, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mode]
              properties:
                mode: {type: string, enum: [block, open, auto]}
                reason: {type: string}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Routes'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/breakers:
    get:
      operationId: listBreakers
      tags: [Operations]
      summary: Circuit breakers
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [breakers]
                properties:
                  breakers: {type: array, items: {$ref: '#/components/schemas/Breaker'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/switches:
    get:
      operationId: listSwitches
      tags: [Operations]
      summary: Features that can be shed
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Switches'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/switches/{feature}:
    post:
      operationId: flipSwitch
      tags: [Operations]
      summary: Turn a feature on or off
      security: [{token: [operate]}]
      parameters:
        - {name: feature, in: path, required: true, schema: {type: string, enum: [notifications, reports, history, audit]}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mode]
              properties:
                mode: {type: string, enum: ['on', 'off', auto]}
                reason: {type: string}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Switches'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/activity:
    get:
      operationId: listActivity
      tags: [Access]
      summary: 'Who did which administrative acts, newest first'
      security: [{token: [admin]}]
      parameters:
        - {name: actor, in: query, schema: {type: string}}
        - {name: kind, in: query, description: 'Such as `token` or `destination`.', schema: {type: string}}
        - {name: from, in: query, description: A day or a time., schema: {type: string}}
        - {name: to, in: query, description: 'A day, which counts whole, or a time.', schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/read'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [activity, next]
                properties:
                  next: {type: [string, 'null']}
                  activity:
                    type: array
                    items:
                      type: object
                      required: [time, actor, kind, action, subject, old, new, set, seq]
                      properties:
                        time: {type: string, format: date-time}
                        actor: {type: string}
                        kind: {type: string}
                        action: {type: string}
                        subject: {type: string}
                        old: {type: object, additionalProperties: true, description: Only the fields that differ.}
                        new: {type: object, additionalProperties: true}
                        note: {type: string}
                        set: {type: string}
                        seq: {type: integer, format: int64}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sign-in:
    get:
      operationId: getSignInMethods
      tags: [Access]
      summary: Whether people can sign in at an OpenID Connect provider
      servers: [*admin]
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, required: [oidc], properties: {oidc: {type: boolean}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sign-in/start:
    get:
      operationId: startSignIn
      tags: [Access]
      summary: Where the browser signs in, and what it must remember meanwhile
      servers: [*admin]
      security: []
      parameters: [{name: redirect_uri, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [url, state, nonce, verifier]
                properties: {url: {type: string}, state: {type: string}, nonce: {type: string}, verifier: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sign-in/token:
    post:
      operationId: finishSignIn
      tags: [Access]
      summary: Trade the provider's code, or a refresh token, for a token
      servers: [*admin]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Either `refresh_token`, or the other four.
              properties: {code: {type: string}, redirect_uri: {type: string}, verifier: {type: string}, nonce: {type: string}, refresh_token: {type: string}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [token]
                properties: {token: {type: string}, refresh_token: {type: string}, id_token: {type: string}, sign_out_url: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/token:
    get:
      operationId: getOwnToken
      tags: [Access]
      summary: Who the caller is
      security: [{token: []}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens:
    get:
      operationId: listTokens
      tags: [Access]
      summary: 'Tokens, without secrets'
      security: [{token: [admin]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties:
                  tokens: {type: array, items: {$ref: '#/components/schemas/Token'}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createToken
      tags: [Access]
      summary: Create a token
      security: [{token: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, scopes]
              properties:
                name: {type: string}
                scopes: {type: array, items: {$ref: '#/components/schemas/Scope'}}
                prefixes: {type: array, items: {type: string}, description: 'Each ends in `.`, `:`, `-`, `_` or `@`.'}
                shared_names: {type: boolean, default: false, description: Frees command ids and the names of orders and holds from the prefixes.}
                expires: {type: string, description: 'How long it works, such as `P90D`.'}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        '202': {description: It awaits an approval., content: {application/json: {schema: {$ref: '#/components/schemas/PendingToken'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens/{name}:
    delete:
      operationId: revokeToken
      tags: [Access]
      summary: Revoke a token
      security: [{token: [admin]}]
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens/{name}/reinstate:
    post:
      operationId: reinstateToken
      tags: [Access]
      summary: Let a token that a restore has suspended work again
      security: [{token: [admin]}]
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        '202': {description: It awaits an approval., content: {application/json: {schema: {$ref: '#/components/schemas/PendingToken'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/calls:
    get:
      operationId: listCalls
      tags: [Access]
      summary: 'This port''s calls, and who may make them'
      security: [{token: [admin]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [calls]
                properties:
                  calls: {type: array, items: {$ref: '#/components/schemas/Call'}}
        default: {$ref: '#/components/responses/Problem'}
  /openapi.json:
    get:
      operationId: getOpenApi
      tags: [Descriptions]
      summary: This document
      security: [{token: []}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /asyncapi.json:
    get:
      operationId: getAsyncApi
      tags: [Descriptions]
      summary: The AsyncAPI document of the Kafka topics
      security: [{token: []}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /:
    get:
      operationId: getConsole
      tags: [Console]
      summary: The web console
      servers: [*admin]
      security: []
      responses:
        '200': {description: OK, content: {text/html: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /console/{file}:
    get:
      operationId: getConsoleFile
      tags: [Console]
      summary: One of the console's files
      servers: [*admin]
      security: []
      parameters: [{name: file, in: path, required: true, schema: {type: string}, example: style.css}]
      responses:
        '200': {description: OK, content: {'*/*': {}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/search:
    get:
      operationId: search
      tags: [Console]
      summary: Whatever has this id, reference or metadata value
      servers: [*admin]
      security: [{token: [read]}]
      parameters: [{name: q, in: query, required: true, schema: {type: string}, example: api-order}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [hits, unanswered]
                properties:
                  hits: {type: array, items: {$ref: '#/components/schemas/Hit'}}
                  unanswered: {type: array, items: {type: string}}
                  behind: {type: array, items: {type: string}, description: The Sets whose newest events are found only by their whole id.}
                  more: {type: boolean, description: Whether hits were left out.}
                  omitted: {type: string, description: The dropped months whose transactions were not searched by reference or metadata.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/accounts/{account}/balances:
    get:
      operationId: listBalances
      tags: [Console]
      summary: 'An account''s balance over time, at up to 61 points'
      servers: [*admin]
      security: [{token: [read]}]
      parameters:
        - {name: account, in: path, required: true, schema: {type: string}, example: api-shop}
        - {name: from, in: query, schema: {type: string, format: date-time}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [balances]
                properties:
                  balances: {type: array, items: {$ref: '#/components/schemas/Balance'}}
                  omitted: {type: string, description: The dropped months whose balances are missing.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/orders/{order}/trail:
    get:
      operationId: getTrail
      tags: [Console]
      summary: The steps and notifications of an order's latest events
      servers: [*admin]
      security: [{token: [read]}]
      parameters: [{name: order, in: path, required: true, schema: {type: string}, example: api-order}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [steps, notifications, complete, moves]
                properties:
                  steps: {type: array, items: {$ref: '#/components/schemas/Step'}}
                  notifications: {type: array, items: {$ref: '#/components/schemas/Notification'}}
                  complete: {type: boolean}
                  moves: {type: array, items: {$ref: '#/components/schemas/Move'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/traffic:
    get:
      operationId: getTraffic
      tags: [Console]
      summary: The node's last 300 seconds
      servers: [*admin]
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [samples]
                properties:
                  samples: {type: array, items: {$ref: '#/components/schemas/Sample'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/cache:
    get:
      operationId: getCache
      tags: [Console]
      summary: Redis's servers and Sentinels
      servers: [*admin]
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [servers, sentinels]
                properties:
                  servers: {type: array, items: {type: object}}
                  sentinels: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/cache/key:
    get:
      operationId: getCacheKey
      tags: [Console]
      summary: 'A Redis key, beside what it should hold'
      servers: [*admin]
      security: [{token: [read]}, {token: [operate]}]
      parameters: [{name: key, in: query, required: true, schema: {type: string}, example: 'twinbook:account:api-shop@local'}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/CacheKey'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/cache/key/refresh:
    post:
      operationId: refreshCacheKey
      tags: [Console]
      summary: Put a Redis key right
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{name: key, in: query, required: true, schema: {type: string}, example: 'twinbook:account:api-shop@local'}]
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/CacheKey'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sets/{set}/failover:
    post:
      operationId: failOver
      tags: [Console]
      summary: Move a Set to another city; 409 if payments could be lost
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{name: set, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties: {to: {type: string}, accept_loss: {type: boolean}, no_wait: {type: boolean}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Failover'}}}}
        '202':
          description: 'Moved, but the city has not opened it yet.'
          content: {application/json: {schema: {$ref: '#/components/schemas/Failover'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sets/{set}/set-aside:
    get:
      operationId: listSetAside
      tags: [Console]
      summary: 'The events that an accepted loss took out of a Set, oldest first'
      servers: [*admin]
      security: [{token: [read]}, {token: [operate]}]
      parameters:
        - {name: set, in: path, required: true, schema: {type: string}, example: local}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [events, unread]
                properties:
                  events: {type: array, items: {type: object}}
                  next: {type: string}
                  unread: {type: array, items: {type: string}, description: The cities that did not answer.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sets/{set}/set-aside/handled:
    post:
      operationId: markSetAsideHandled
      tags: [Console]
      summary: End the warning about set-aside events; 409 if there are more or fewer
      security: [{token: [operate]}]
      parameters: [{name: set, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [events], properties: {events: {type: integer, format: int64}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, properties: {events: {type: integer, format: int64}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/resubmit:
    post:
      operationId: resubmitSetAside
      tags: [Jobs]
      summary: Send a Set's set-aside commands again
      servers: [*admin]
      security: [{token: [admin]}]
      parameters:
        - {name: set, in: query, required: true, schema: {type: string}}
        - {name: dry_run, in: query, schema: {type: boolean}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sets/{set}/failover/withdraw:
    post:
      operationId: withdrawMove
      tags: [Console]
      summary: Take back a pending move; 409 if there is none
      servers: [*admin]
      security: [{token: [operate]}]
      parameters: [{name: set, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: The Set stays in that city.
          content:
            application/json:
              schema: {type: object, required: [set, city], properties: {set: {type: string}, city: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/drills:
    get:
      operationId: listDrills
      tags: [Console]
      summary: The latest drills
      security: [{token: [read]}, {token: [operate]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [drills]
                properties:
                  drills: {type: array, items: {$ref: '#/components/schemas/Drill'}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: recordDrill
      tags: [Console]
      summary: Record a drill's outcome
      security: [{token: [operate]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Drill'}}}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [drills]
                properties:
                  drills: {type: array, items: {$ref: '#/components/schemas/Drill'}}
        default: {$ref: '#/components/responses/Problem'}
  /registry/subjects:
    get:
      operationId: listSubjects
      tags: [Schema registry]
      summary: Subjects
      security: [{token: []}, {basic: []}]
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/subjects/{subject}:
    post:
      operationId: lookUpSchema
      tags: [Schema registry]
      summary: Look a schema up
      security: [{token: []}, {basic: []}]
      parameters: [{name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}]
      requestBody:
        required: true
        content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistrySchema'}}}
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistryVersion'}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/subjects/{subject}/versions:
    get:
      operationId: listVersions
      tags: [Schema registry]
      summary: A subject's versions
      security: [{token: []}, {basic: []}]
      parameters: [{name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}]
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {type: array, items: {type: integer}}}}
        default: {$ref: '#/components/responses/RegistryError'}
    post:
      operationId: registerSchema
      tags: [Schema registry]
      summary: Register a schema; 409 names an incompatible field
      security: [{token: [write]}, {basic: [write]}]
      parameters: [{name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}]
      requestBody:
        required: true
        content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistrySchema'}}}
      responses:
        '200':
          description: OK
          content:
            application/vnd.schemaregistry.v1+json: {schema: {type: object, required: [id], properties: {id: {type: integer}}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/subjects/{subject}/versions/{version}:
    get:
      operationId: getVersion
      tags: [Schema registry]
      summary: One version
      security: [{token: []}, {basic: []}]
      parameters:
        - {name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}
        - {name: version, in: path, required: true, schema: {type: string}, example: latest}
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistryVersion'}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/subjects/{subject}/versions/{version}/schema:
    get:
      operationId: getVersionSchema
      tags: [Schema registry]
      summary: One version's bare schema
      security: [{token: []}, {basic: []}]
      parameters:
        - {name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}
        - {name: version, in: path, required: true, schema: {type: string}, example: latest}
      responses:
        '200': {description: OK, content: {application/vnd.schemaregistry.v1+json: {schema: {}}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/schemas/ids/{id}:
    get:
      operationId: getSchema
      tags: [Schema registry]
      summary: A schema by id
      security: [{token: []}, {basic: []}]
      parameters: [{name: id, in: path, required: true, schema: {type: string}, example: '1'}]
      responses:
        '200':
          description: OK
          content:
            application/vnd.schemaregistry.v1+json:
              schema: {type: object, required: [schema], properties: {schema: {type: string}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/schemas/ids/{id}/schema:
    get:
      operationId: getBareSchema
      tags: [Schema registry]
      summary: A bare schema by id
      security: [{token: []}, {basic: []}]
      parameters: [{name: id, in: path, required: true, schema: {type: string}, example: '1'}]
      responses:
        '200': {description: OK, content: {application/vnd.schemaregistry.v1+json: {schema: {}}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/schemas/types:
    get:
      operationId: listSchemaTypes
      tags: [Schema registry]
      summary: The kinds of schema
      security: [{token: []}, {basic: []}]
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/config:
    get:
      operationId: getCompatibility
      tags: [Schema registry]
      summary: The compatibility level
      security: [{token: []}, {basic: []}]
      responses:
        '200':
          description: OK
          content:
            application/vnd.schemaregistry.v1+json:
              schema: {type: object, required: [compatibilityLevel], properties: {compatibilityLevel: {type: string}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/config/{subject}:
    get:
      operationId: getSubjectCompatibility
      tags: [Schema registry]
      summary: A subject's compatibility level
      security: [{token: []}, {basic: []}]
      parameters: [{name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}]
      responses:
        '200':
          description: OK
          content:
            application/vnd.schemaregistry.v1+json:
              schema: {type: object, required: [compatibilityLevel], properties: {compatibilityLevel: {type: string}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/compatibility/subjects/{subject}/versions:
    post:
      operationId: testSchema
      tags: [Schema registry]
      summary: Test a schema without registering it
      security: [{token: []}, {basic: []}]
      parameters: [{name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}]
      requestBody:
        required: true
        content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistrySchema'}}}
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistryVerdict'}}}
        default: {$ref: '#/components/responses/RegistryError'}
  /registry/compatibility/subjects/{subject}/versions/{version}:
    post:
      operationId: testSchemaAgainst
      tags: [Schema registry]
      summary: Test a schema against one version
      security: [{token: []}, {basic: []}]
      parameters:
        - {name: subject, in: path, required: true, schema: {type: string}, example: twinbook.commands-value}
        - {name: version, in: path, required: true, schema: {type: string}, example: latest}
      requestBody:
        required: true
        content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistrySchema'}}}
      responses:
        '200':
          description: OK
          content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistryVerdict'}}}
        default: {$ref: '#/components/responses/RegistryError'}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The scope `admin` includes all others.}
    basic: {type: http, scheme: basic, description: 'A token as the password, with any user name.'}
  parameters:
    month: {name: month, in: query, description: 'Such as `2026-01`.', schema: {type: string, pattern: '^[0-9]{4}-[0-9]{2}$'}}
    read:
      name: read
      in: query
      description: '`cached` answers from this city''s Redis, and may lag.'
      schema: {type: string, enum: [fresh, cached]}
    min_seq:
      name: min_seq
      in: query
      description: A cached read then shows the write with this seq.
      schema: {type: integer, format: int64}
    at: {name: at, in: query, description: As it stood then., schema: {type: string, format: date-time}}
    seq: {name: seq, in: query, description: As it stood after this event., schema: {type: integer, format: int64}}
    limit: {name: limit, in: query, description: Items a page; 100 by default., schema: {type: integer}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    account: {name: account, in: query, schema: {type: string}}
    channel: {name: channel, in: query, schema: {type: string}, example: sandbox}
    set: {name: set, in: query, schema: {type: string}}
    day: {name: day, in: query, schema: {type: string, format: date}}
    zone: {name: zone, in: query, description: An IANA name; the configured zone by default., schema: {type: string}}
  responses:
    Problem:
      description: The request failed as a whole. Only 429 and 503 are worth repeating.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Rejected:
      description: '400 `invalid`, 403 `forbidden`, 409 `id_conflict`, 422 any other reason; or a problem of the whole request.'
      content:
        application/json: {schema: {$ref: '#/components/schemas/Reply'}}
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Retry:
      description: Not known to be done. Send it again with the same id.
      headers: {Retry-After: {schema: {type: integer}}}
      content:
        application/json: {schema: {$ref: '#/components/schemas/Reply'}}
        application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
    Job:
      description: 'JSON Lines, while the job runs. Hanging up ends it.'
      content: {application/x-ndjson: {schema: {$ref: '#/components/schemas/JobLine'}}}
    RegistryError:
      description: 'A refusal, with Confluent''s codes.'
      content: {application/vnd.schemaregistry.v1+json: {schema: {$ref: '#/components/schemas/RegistryError'}}}
  schemas:
    Name:
      type: string
      minLength: 1
      description: '`name` or `name@set`; without a Set, the deployment''s first. 1 to 128 letters of any script, digits and `_ - . :`.'
      examples: [alice@local]
    Amount:
      description: 'Whole minor units, exact to 64 bits. Where numbers are doubles, send a string of digits.'
      type: [integer, string]
      format: int64
      minimum: 1
      maximum: 9223372036854775807
      pattern: '^[0-9]+$'
    Fee:
      description: 'Like an amount, but may be 0.'
      type: [integer, string]
      format: int64
      minimum: 0
      maximum: 9223372036854775807
      pattern: '^[0-9]+$'
    Currency: {type: string, description: 'An ISO 4217 code, or a configured asset.', examples: [USD]}
    Metadata: {type: object, maxProperties: 128, additionalProperties: {type: string}}
    Leg:
      type: object
      required: [from, to, amount, currency]
      properties:
        from: {$ref: '#/components/schemas/Name'}
        to: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
      additionalProperties: false
    CommandId:
      type: string
      minLength: 1
      maxLength: 256
      description: 'The idempotency key: unique within its Set, and remembered for ever.'
    Command:
      oneOf:
        - {$ref: '#/components/schemas/OpenAccount'}
        - {$ref: '#/components/schemas/Transfer'}
        - {$ref: '#/components/schemas/Reverse'}
        - {$ref: '#/components/schemas/Hold'}
        - {$ref: '#/components/schemas/CaptureHold'}
        - {$ref: '#/components/schemas/ReleaseHold'}
        - {$ref: '#/components/schemas/UpdateHold'}
        - {$ref: '#/components/schemas/Batch'}
        - {$ref: '#/components/schemas/FreezeAccount'}
        - {$ref: '#/components/schemas/ImportTransfer'}
        - {$ref: '#/components/schemas/UpdateAccount'}
        - {$ref: '#/components/schemas/UnfreezeAccount'}
        - {$ref: '#/components/schemas/CloseAccount'}
        - {$ref: '#/components/schemas/SetLimits'}
        - {$ref: '#/components/schemas/CreateOrder'}
        - {$ref: '#/components/schemas/PayOrder'}
        - {$ref: '#/components/schemas/ConfirmOrder'}
        - {$ref: '#/components/schemas/CancelOrder'}
        - {$ref: '#/components/schemas/RefundOrder'}
        - {$ref: '#/components/schemas/ChargebackOrder'}
        - {$ref: '#/components/schemas/ReverseChargeback'}
        - {$ref: '#/components/schemas/ReturnRefund'}
        - {$ref: '#/components/schemas/Payout'}
        - {$ref: '#/components/schemas/ReturnPayout'}
        - {$ref: '#/components/schemas/PutDocument'}
        - {$ref: '#/components/schemas/SettleStep'}
        - {$ref: '#/components/schemas/ResolveStep'}
        - {$ref: '#/components/schemas/Approve'}
        - {$ref: '#/components/schemas/Decline'}
      discriminator:
        propertyName: type
        mapping:
          open_account: '#/components/schemas/OpenAccount'
          transfer: '#/components/schemas/Transfer'
          reverse: '#/components/schemas/Reverse'
          hold: '#/components/schemas/Hold'
          capture_hold: '#/components/schemas/CaptureHold'
          update_hold: '#/components/schemas/UpdateHold'
          batch: '#/components/schemas/Batch'
          release_hold: '#/components/schemas/ReleaseHold'
          freeze_account: '#/components/schemas/FreezeAccount'
          import_transfer: '#/components/schemas/ImportTransfer'
          update_account: '#/components/schemas/UpdateAccount'
          unfreeze_account: '#/components/schemas/UnfreezeAccount'
          close_account: '#/components/schemas/CloseAccount'
          set_limits: '#/components/schemas/SetLimits'
          create_order: '#/components/schemas/CreateOrder'
          pay_order: '#/components/schemas/PayOrder'
          confirm_order: '#/components/schemas/ConfirmOrder'
          cancel_order: '#/components/schemas/CancelOrder'
          refund_order: '#/components/schemas/RefundOrder'
          chargeback_order: '#/components/schemas/ChargebackOrder'
          reverse_chargeback: '#/components/schemas/ReverseChargeback'
          return_refund: '#/components/schemas/ReturnRefund'
          payout: '#/components/schemas/Payout'
          return_payout: '#/components/schemas/ReturnPayout'
          put_document: '#/components/schemas/PutDocument'
          settle_step: '#/components/schemas/SettleStep'
          resolve_step: '#/components/schemas/ResolveStep'
          approve: '#/components/schemas/Approve'
          decline: '#/components/schemas/Decline'
    OpenAccount:
      type: object
      description: '`allow_negative` needs `admin`.'
      required: [id, type, account, currency]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [open_account]}
        account: {$ref: '#/components/schemas/Name'}
        currency: {$ref: '#/components/schemas/Currency'}
        allow_negative: {type: boolean}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    EffectiveOn:
      type: string
      format: date
      description: 'The day on which it counts in the books: today or earlier, and after the last closed month.'
    Transfer:
      type: object
      description: 'Either `from`, `to`, `currency` and one of `amount` and `up_to`; or `legs`, all or none, within one Set.'
      required: [id, type]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [transfer]}
        from: {$ref: '#/components/schemas/Name'}
        to: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        up_to: {$ref: '#/components/schemas/Amount'}
        legs: {type: array, items: {$ref: '#/components/schemas/Leg'}}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
      oneOf: [{required: [from, to, amount, currency]}, {required: [from, to, up_to, currency]}, {required: [legs]}]
      dependentSchemas: {legs: {propertyNames: {enum: [id, type, legs, effective_on, reference, metadata]}}}
    Reverse:
      type: object
      description: 'Undoes the transfer with that id, once.'
      required: [id, type, transfer]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [reverse]}
        transfer: {type: string}
        set: {type: string}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    Hold:
      type: object
      description: Reserves money.
      required: [id, type, hold, from, to, amount, currency]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [hold]}
        hold: {$ref: '#/components/schemas/Name'}
        from: {$ref: '#/components/schemas/Name'}
        to: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        expires_in: {type: string, format: duration}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    CaptureHold:
      type: object
      description: 'Moves up to the amount held, and frees the rest unless `final` is false.'
      required: [id, type, hold]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [capture_hold]}
        final: {type: boolean, default: true}
        hold: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    UpdateHold:
      type: object
      description: 'Sets what is still held, or a new deadline, or both.'
      required: [id, type, hold]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [update_hold]}
        hold: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        expires_in: {type: string, format: duration}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
      anyOf: [{required: [amount]}, {required: [expires_in]}]
    Batch:
      type: object
      description: 'All or none, in order, within one Set. Member N is named `ID/N`.'
      required: [id, type, commands]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [batch]}
        commands:
          type: array
          minItems: 1
          maxItems: 1000
          items:
            type: object
            description: 'A command of any other type, without its `id`.'
            required: [type]
            properties: {type: {type: string}}
            additionalProperties: true
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ReleaseHold:
      type: object
      description: Frees all of a hold.
      required: [id, type, hold]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [release_hold]}
        hold: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    FreezeAccount:
      type: object
      description: Needs `admin`.
      required: [id, type, account]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [freeze_account]}
        account: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ImportTransfer:
      type: object
      description: A past transfer from another ledger, within one Set. Needs `finance`.
      required: [id, type, from, to, amount, currency, effective_on]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [import_transfer]}
        from: {$ref: '#/components/schemas/Name'}
        to: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    UpdateAccount:
      type: object
      description: Replaces the account's metadata. An empty object removes all of it.
      required: [id, type, account, metadata]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [update_account]}
        account: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    UnfreezeAccount:
      type: object
      description: Needs `admin`.
      required: [id, type, account]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [unfreeze_account]}
        account: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    CloseAccount:
      type: object
      description: 'Needs a zero balance, and nothing open.'
      required: [id, type, account]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [close_account]}
        account: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    SetLimits:
      type: object
      description: 'Needs `admin`. A spending limit that is left out is cleared, but `credit_limit` stays.'
      required: [id, type, account]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [set_limits]}
        account: {$ref: '#/components/schemas/Name'}
        per_payment: {$ref: '#/components/schemas/Amount'}
        per_day: {$ref: '#/components/schemas/Amount'}
        credit_limit: {type: [integer, string], format: int64, minimum: 0, pattern: '^[0-9]+$', description: 'How far the account may be overdrawn; 0 removes the credit.'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    CreateOrder:
      type: object
      description: 'Give `payee` and `amount`, or `parts`. With `confirm_within`, the payment waits in escrow.'
      required: [id, type, order, currency]
      oneOf:
        - required: [payee, amount]
        - required: [parts]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [create_order]}
        parts: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/NewPart'}}
        fees: {type: array, maxItems: 10, items: {$ref: '#/components/schemas/NamedFee'}}
        order: {$ref: '#/components/schemas/Name'}
        payee: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        payer: {$ref: '#/components/schemas/Name'}
        fee: {$ref: '#/components/schemas/Fee'}
        pay_within: {type: string, format: duration}
        confirm_within: {type: string, format: duration}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    PayOrder:
      type: object
      description: 'From an account, through a bank, or from several `sources`.'
      required: [id, type, order]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [pay_order]}
        sources: {type: array, maxItems: 20, items: {$ref: '#/components/schemas/Source'}}
        order: {$ref: '#/components/schemas/Name'}
        payer: {$ref: '#/components/schemas/Name'}
        channel: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ConfirmOrder:
      type: object
      description: 'Gives the payee the money, less the fee.'
      required: [id, type, order]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [confirm_order]}
        part: {type: string}
        order: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    CancelOrder:
      type: object
      description: Ends an unpaid order.
      required: [id, type, order]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [cancel_order]}
        order: {$ref: '#/components/schemas/Name'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    RefundOrder:
      type: object
      description: 'All that is left, unless `amount` is given.'
      required: [id, type, order]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [refund_order]}
        part: {type: string}
        order: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ChargebackOrder:
      type: object
      description: Needs `finance`. Books what a bank has taken back.
      required: [id, type, order, amount]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [chargeback_order]}
        part: {type: string}
        fee: {$ref: '#/components/schemas/Fee'}
        order: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    Payout:
      type: object
      description: Sends money out through a bank.
      required: [id, type, account, channel, amount, currency, destination]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [payout]}
        account: {$ref: '#/components/schemas/Name'}
        channel: {type: string}
        amount: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        destination: {type: string}
        name: {type: string, description: The holder of the destination.}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ReverseChargeback:
      type: object
      description: 'Needs `finance`. The dispute was won. Once. `fee` is what the bank gave back of its fee.'
      required: [id, type, chargeback]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [reverse_chargeback]}
        chargeback: {type: string}
        set: {type: string}
        fee: {$ref: '#/components/schemas/Fee'}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ReturnRefund:
      type: object
      description: 'Needs `finance`. The bank had paid the refund with that id, and has sent it back. Once. The payee bears the `fee`.'
      required: [id, type, refund]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [return_refund]}
        refund: {type: string}
        set: {type: string}
        fee: {$ref: '#/components/schemas/Fee'}
        reason: {type: string}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    NamedFee:
      type: object
      description: 'A share that goes to another account than the payee.'
      required: [to, amount]
      properties:
        to: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Fee'}
      additionalProperties: false
    NewPart:
      type: object
      description: 'What one payee is to get of an order.'
      required: [part, payee, amount]
      properties:
        part: {type: string}
        payee: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        fees: {type: array, maxItems: 10, items: {$ref: '#/components/schemas/NamedFee'}}
      additionalProperties: false
    Source:
      type: object
      description: 'An `account` with `amount` or `up_to`; or, last, a `channel` that pays the rest.'
      properties:
        account: {$ref: '#/components/schemas/Name'}
        amount: {$ref: '#/components/schemas/Amount'}
        up_to: {$ref: '#/components/schemas/Amount'}
        channel: {type: string}
      additionalProperties: false
    OrderPart:
      type: object
      description: 'One part of an order.'
      required: [part, state, amount, refunded, charged_back, fees_kept]
      properties:
        part: {type: string}
        payee: {type: string}
        state: {type: string}
        amount: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        refunding: {type: integer, format: int64}
        charged_back: {type: integer, format: int64}
        fees_kept: {type: integer, format: int64}
        fees: {type: array, items: {type: object, properties: {to: {type: string}, amount: {type: integer, format: int64}}}}
    OrderSource:
      type: object
      description: 'What an account or a channel paid of an order.'
      required: [amount, refunded]
      properties:
        account: {type: string}
        channel: {type: string}
        up_to: {type: integer, format: int64}
        amount: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        refunding: {type: integer, format: int64}
    ReturnPayout:
      type: object
      description: 'The bank had paid the payout with that id, and has sent it back. Once. The account bears the `fee`.'
      required: [id, type, payout]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [return_payout]}
        payout: {type: string}
        set: {type: string}
        fee: {$ref: '#/components/schemas/Fee'}
        reason: {type: string}
        effective_on: {$ref: '#/components/schemas/EffectiveOn'}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    PutDocument:
      type: object
      description: '`if_version` 0 means create only.'
      required: [id, type, document, content]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [put_document]}
        document: {$ref: '#/components/schemas/Name'}
        content: {type: string}
        content_type: {type: string}
        if_version: {type: integer, format: int64}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    SettleStep:
      type: object
      description: Needs `admin`. Gives an open step its outcome.
      required: [id, type, step, outcome, reason]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [settle_step]}
        step: {type: string}
        outcome: {type: string, enum: [succeeded, failed]}
        reason: {type: string}
        set: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    ResolveStep:
      type: object
      description: Needs `admin`. Takes a settled or disputed step off the list.
      required: [id, type, step, reason]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [resolve_step]}
        step: {type: string}
        reason: {type: string}
        set: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    Approve:
      type: object
      description: Lets a command that awaits an approval be decided now. It needs the rights to send that command, and another identity than its maker.
      required: [id, type, command]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [approve]}
        command: {type: string, description: The id of the command that waits.}
        set: {type: string, description: The Set of that command.}
        reason: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    Decline:
      type: object
      description: Rejects a command that awaits an approval. Its maker may send this too.
      required: [id, type, command]
      properties:
        id: {$ref: '#/components/schemas/CommandId'}
        type: {type: string, enum: [decline]}
        command: {type: string, description: The id of the command that waits.}
        set: {type: string, description: The Set of that command.}
        reason: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
      additionalProperties: false
    Approval:
      type: object
      required: [command, set, type, maker, own, requested_at, expires_at, amounts, entries]
      properties:
        command: {type: string, description: The id of the command that waits.}
        set: {type: string}
        type: {type: string, description: 'The command''s type, or `payout_to`, `adjustment` or `token`.'}
        maker: {type: string}
        own: {type: boolean, description: 'Whether the caller counts as its maker, and so cannot approve it.'}
        requested_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
        fields: {type: object, description: 'What the command says, for people to read. Not for `payout_to` and `token`.'}
        amounts: {type: array, items: {$ref: '#/components/schemas/Money'}, description: 'Its size, in each currency.'}
        entries:
          type: array
          description: What it would have posted when it was sent. A debit is negative.
          items:
            type: object
            required: [account, amount, currency, scale]
            properties:
              account: {type: string}
              amount: {type: integer, format: int64}
              currency: {type: string}
              scale: {type: integer}
        before: {type: object, description: 'The destination or the token as it is, if there is one.'}
        after: {type: object, description: The same once it is approved. Absent if the destination is removed.}
    PendingToken:
      type: object
      description: The token works once this command is approved. A new one comes with the fields of `Token`, its secret included.
      required: [status, command, set]
      properties:
        status: {type: string, enum: [pending]}
        command: {type: string}
        set: {type: string}
      additionalProperties: true
    Reply:
      type: object
      required: [id, status]
      properties:
        id: {type: [string, 'null'], description: Null if none could be read.}
        status: {type: string, enum: [accepted, rejected, pending, retry]}
        set: {type: string}
        seq: {type: integer, format: int64, description: Its place in the Set's log.}
        reason: {type: string, description: 'For programs, such as `insufficient_funds`. Expect new ones.'}
        message: {type: string}
        amount: {type: integer, format: int64, description: What a transfer with `up_to` moved.}
        index: {type: integer, description: 'The member of a batch, from 0, that caused its rejection.'}
        duplicate: {type: boolean, description: The current answer to an earlier try.}
    Problem:
      type: object
      description: RFC 9457.
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        reason: {type: string, description: 'As in a reply, where commands were refused as a whole.'}
    Account:
      type: object
      required: [account, currency, scale, balance, held, available, status, version, allow_negative]
      properties:
        account: {type: string}
        currency: {type: string}
        scale: {type: integer, description: The digits after the point.}
        balance: {type: integer, format: int64, description: 'Credits minus debits, in minor units.'}
        held: {type: integer, format: int64}
        available: {type: integer, format: int64}
        status: {type: string, enum: [open, frozen, closed]}
        version: {type: integer, format: int64}
        allow_negative: {type: boolean}
        limits: {$ref: '#/components/schemas/Limits'}
        metadata: {$ref: '#/components/schemas/Metadata'}
    Limits: {type: object, properties: {per_payment: {type: integer, format: int64}, per_day: {type: integer, format: int64}, credit_limit: {type: integer, format: int64}}}
    HoldState:
      type: object
      required: [hold, state, amount, currency, scale]
      properties:
        hold: {type: string}
        state: {type: string}
        from: {type: string}
        to: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        scale: {type: integer}
        deadline: {type: string, format: date-time}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
    BalanceSum:
      type: object
      required: [currency, scale, balance, held, accounts]
      properties:
        currency: {type: string}
        scale: {type: integer}
        balance: {type: integer}
        held: {type: integer}
        accounts: {type: integer, format: int64}
    Transaction:
      type: object
      required: [id, set, seq, time, effective_on, type, entries]
      properties:
        id: {type: string}
        set: {type: string}
        seq: {type: integer, format: int64}
        time: {type: string, format: date-time}
        effective_on: {type: string, format: date}
        type: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
        actor: {type: string}
        order: {type: string}
        reverses: {type: string}
        reversed_by: {type: string}
        entries:
          type: array
          items:
            type: object
            required: [account, amount, currency, scale]
            properties:
              account: {type: string}
              amount: {type: integer, format: int64}
              currency: {type: string}
              scale: {type: integer}
              counterparty: {type: string}
    Entry:
      type: object
      required: [seq, time, effective_on, amount, balance, command, order, reference, type, metadata]
      properties:
        effective_on: {type: string, format: date}
        seq: {type: integer, format: int64}
        time: {type: string, format: date-time}
        amount: {type: integer, format: int64, description: Positive for a credit.}
        balance: {type: integer, format: int64}
        command: {type: string}
        order: {type: [string, 'null']}
        reference: {type: [string, 'null']}
        type: {type: string}
        metadata: {type: [object, 'null'], additionalProperties: {type: string}}
        counterparty: {type: string}
    Order:
      type: object
      required: [order, state, amount, refunded, refunding, charged_back, fee, currency, scale, created_at, version, parts, fees_kept]
      properties:
        order: {type: string}
        parts: {type: array, items: {$ref: '#/components/schemas/OrderPart'}}
        sources: {type: array, items: {$ref: '#/components/schemas/OrderSource'}}
        fees_kept: {type: integer, format: int64}
        state: {type: string, enum: [created, paying, paid, closed, refunded, cancelled]}
        amount: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        refunding: {type: integer, format: int64}
        charged_back: {type: integer, format: int64}
        fee: {type: integer, format: int64}
        currency: {type: string}
        scale: {type: integer}
        payee: {type: string}
        payer: {type: string}
        channel: {type: string}
        charge: {type: string}
        step: {type: string}
        created_at: {type: string, format: date-time}
        deadline: {type: string, format: date-time}
        confirm_within: {type: string, format: duration}
        version: {type: integer, format: int64}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
    OrderEvent:
      type: object
      required: [seq, time, type, state, version, command, refunded]
      properties:
        seq: {type: integer, format: int64}
        time: {type: string, format: date-time}
        type: {type: string}
        state: {type: string}
        version: {type: integer, format: int64}
        command: {type: string}
        refunded: {type: integer, format: int64}
        payer: {type: string}
        reference: {type: string}
        metadata: {$ref: '#/components/schemas/Metadata'}
    Party:
      type: object
      required: [account]
      properties:
        account: {type: string}
        currency: {type: string}
        status: {type: string, enum: [open, frozen, closed]}
        available: {type: integer, format: int64}
    Document:
      type: object
      required: [document, version, content_type, size, sha256, seq, time]
      properties:
        document: {type: string}
        version: {type: integer, format: int64}
        content_type: {type: string}
        size: {type: integer, format: int64}
        sha256: {type: string}
        seq: {type: integer, format: int64}
        time: {type: string, format: date-time}
    Step:
      type: object
      required: [step, set, kind, state, age, peer, amount, currency, scale, account, command, opened_at]
      properties:
        step: {type: string}
        set: {type: string}
        kind: {type: string}
        state: {type: string}
        age: {type: string, format: duration}
        peer: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        scale: {type: integer}
        account: {type: string}
        counterparty: {type: string}
        order: {type: string}
        command: {type: string}
        reference: {type: string}
        opened_at: {type: string, format: date-time}
        outcome: {type: string}
        note: {type: string}
        name: {type: string, description: The holder of a payout's destination.}
        by_file: {type: boolean, description: True for a payout that goes in a payment file.}
        file: {type: string, description: The payment file that holds it.}
    Endpoint:
      type: object
      required: [id, url, max_in_flight, created_at, secret_state]
      properties:
        prefix: {type: string, description: In place of payee.}
        set: {type: string, description: The one Set that a prefix is limited to.}
        max_in_flight: {type: integer}
        id: {type: string}
        payee: {type: string}
        url: {type: string}
        created_at: {type: string, format: date-time}
        secret_state: {type: string, enum: [encrypted, unencrypted, key_missing]}
        secret: {type: string, description: Only in the answer that makes it.}
    Notification:
      type: object
      required: [id, type, time, seq, state, tries]
      properties:
        id: {type: string}
        type: {type: string}
        order: {type: string}
        time: {type: string, format: date-time}
        seq: {type: integer, format: int64}
        state: {type: string, enum: [pending, delivered, failed]}
        tries: {type: integer, format: int64}
        result: {type: string}
        next_try: {type: string, format: date-time}
        url: {type: string, description: 'In a trail, its endpoint''s origin.'}
    Merchant:
      type: object
      required: [name, sets]
      properties:
        name: {type: string}
        sets: {type: array, items: {type: string}}
    Alert:
      type: object
      required: [id, time, rule, kind, account, currency, money_in, money_out, freeze, set, seqs]
      properties:
        id: {type: string}
        time: {type: string, format: date-time}
        rule: {type: string}
        kind: {type: string}
        account: {type: string}
        currency: {type: string}
        money_in: {type: integer, format: int64}
        money_out: {type: integer, format: int64}
        scale: {type: integer}
        freeze: {type: string}
        set: {type: string}
        seqs: {type: array, items: {type: integer, format: int64}}
    Set:
      type: object
      required: [name, home, async]
      properties:
        name: {type: string}
        home: {type: string}
        backup: {type: string}
        async: {type: boolean}
    Routes:
      type: object
      required: [routes]
      properties:
        routes: {type: array, items: {$ref: '#/components/schemas/Route'}}
        problem: {type: [string, 'null']}
    Route:
      type: object
      required: [route, state, percent, since, reports]
      properties:
        route: {type: string}
        state: {type: string}
        percent: {type: integer}
        since: {type: string, format: date-time}
        success_rate: {type: number}
        latency_millis: {type: number}
        reports: {type: integer}
        override: {type: string}
    Decision:
      type: object
      required: [time, route, state, percent, reason, evidence]
      properties:
        time: {type: string, format: date-time}
        route: {type: string}
        state: {type: string}
        percent: {type: integer}
        reason: {type: string}
        evidence: {type: array, items: {type: object}}
    Switches:
      type: object
      required: [switches]
      properties:
        switches: {type: array, items: {$ref: '#/components/schemas/Switch'}}
    Switch:
      type: object
      required: [feature, 'on', mode]
      properties:
        feature: {type: string}
        'on': {type: boolean}
        mode: {type: string}
        reason: {type: string}
        by: {type: string}
        since: {type: string, format: date-time}
    Breaker: {type: object, required: [breaker, state], properties: {breaker: {type: string}, state: {type: string}}}
    Chart:
      type: object
      required: [chart, rows]
      properties:
        chart: {type: string, description: 'The closed month that recorded it, or `current`.'}
        rows:
          type: array
          items:
            type: object
            required: [prefix, code, name, type]
            properties:
              prefix: {type: string}
              code: {type: string}
              name: {type: string}
              type: {type: string, enum: [asset, liability, equity, income, expense]}
    Reconciliation:
      type: object
      required: [open_breaks]
      properties:
        channel: {type: string}
        account: {type: string}
        open_breaks: {type: integer}
    Break:
      type: object
      required: [id, class, state, since, age_days, reference, detail, file, difference, scales, ours, theirs]
      properties:
        channel: {type: string}
        account: {type: string}
        id: {type: integer, format: int64}
        class: {type: string}
        state: {type: string}
        since: {type: string, format: date}
        age_days: {type: integer, format: int64}
        reference: {type: string}
        detail: {type: string}
        file: {type: string}
        difference: {type: object, additionalProperties: {type: integer}}
        scales: {type: object, additionalProperties: {type: integer}}
        ours: {type: array, items: {type: object}}
        theirs: {type: array, items: {type: object}}
        closed_at: {type: string, format: date-time}
        closed_by: {type: string}
        note: {type: string}
        adjustment: {type: string}
        command: {type: object, description: 'The command that would book its line, if that takes back exactly one payment.'}
    Scope: {type: string, enum: [read, write, finance, operate, admin]}
    Token:
      type: object
      required: [name, scopes, prefixes]
      properties:
        name: {type: string}
        scopes: {type: array, items: {$ref: '#/components/schemas/Scope'}}
        prefixes: {type: array, items: {type: string}}
        shared_names: {type: boolean, description: Only for a token with prefixes.}
        secret: {type: string, description: Only in the answer that creates it.}
        state: {type: string}
        created_at: {type: string, format: date-time}
        created_by: {type: string}
        expires_at: {type: string, format: date-time}
        revoked_at: {type: string, format: date-time}
        revoked_by: {type: string}
    Call:
      type: object
      required: [call, scopes, prefixes]
      properties:
        call: {type: string}
        scopes: {type: array, items: {$ref: '#/components/schemas/Scope'}}
        prefixes: {type: boolean}
    JobLine:
      type: object
      description: One line of a job. The last has `result` or `error`.
      properties:
        progress: {type: object}
        finding: {type: object}
        output: {type: string}
        batch: {type: object}
        result: {}
        error: {type: object}
    RegistrySchema:
      type: object
      required: [schema]
      properties:
        schema: {type: string, description: 'An Avro schema, as text.'}
        schemaType: {type: string, enum: [AVRO]}
      additionalProperties: true
    RegistryVersion:
      type: object
      required: [subject, version, id, schema]
      properties:
        subject: {type: string}
        version: {type: integer}
        id: {type: integer}
        schema: {type: string}
    RegistryVerdict:
      type: object
      required: [is_compatible, messages]
      properties:
        is_compatible: {type: boolean}
        messages: {type: array, items: {type: string}}
    RegistryError:
      type: object
      required: [error_code, message]
      properties:
        error_code: {type: integer}
        message: {type: string}
    Money:
      type: object
      required: [amount, currency, scale]
      properties:
        amount: {type: integer, format: int64}
        currency: {type: string}
        scale: {type: integer}
    Hit:
      type: object
      required: [kind, id, accounts]
      properties:
        kind: {type: string}
        id: {type: string}
        accounts: {type: array, items: {type: string}}
        state: {type: string}
        money: {$ref: '#/components/schemas/Money'}
        detail: {type: string}
        order: {type: string}
        transaction: {type: object, required: [set, seq], properties: {set: {type: string}, seq: {type: integer, format: int64}}}
    Balance:
      type: object
      required: [time, balance]
      properties:
        time: {type: string, format: date-time}
        balance: {type: integer, format: int64}
    Move: {type: object, required: [from, to, move], properties: {from: {type: string}, to: {type: string}, move: {type: string}}}
    Sample:
      type: object
      required: [time, events, replies]
      properties:
        time: {type: string, format: date-time}
        events: {type: integer, format: int64}
        replies: {type: integer, format: int64}
        request_millis: {type: number}
        request_p50_millis: {type: number}
        request_p99_millis: {type: number}
        commit_millis: {type: number}
        commit_p50_millis: {type: number}
        commit_p99_millis: {type: number}
    CacheKey:
      type: object
      required: [key, right]
      properties:
        key: {type: string}
        seq: {type: integer, format: int64}
        value: {}
        expected: {}
        right: {type: boolean, description: False if any server differs.}
        servers:
          type: array
          items:
            type: object
            required: [server, fields]
            properties:
              server: {type: string}
              seq: {type: integer, format: int64}
              value: {type: string}
              expected: {type: string}
              right: {type: boolean}
              problem: {type: string}
              fields:
                type: array
                items:
                  type: object
                  required: [field]
                  properties: {field: {type: string}, found: {type: string}, expected: {type: string}}
    Failover:
      type: object
      required: [set, city, arrived]
      properties:
        set: {type: string}
        city: {type: string}
        arrived: {type: boolean}
        withdrawn: {type: boolean}
        loss: {type: object}
    Drill:
      type: object
      required: [started_at, source, passed, events_replayed, seconds_to_recover, difference_count]
      properties:
        started_at: {type: string, format: date-time}
        source: {type: string}
        passed: {type: boolean}
        events_replayed: {type: integer, format: int64}
        seconds_to_recover: {type: number}
        reason: {type: string, description: Why it broke off.}
        difference_count: {type: integer, format: int64}

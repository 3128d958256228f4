asyncapi: 3.0.0

info:
  title: Twinbook
  version: 0.1.0
  description: >-
    The ledger's Kafka topics. Avro values are in the Confluent wire format, under the subject `<topic>-value`.
    The operations are Twinbook's own: it receives commands, and sends the rest.
  license: {name: Apache-2.0}

servers:
  kafka:
    host: '{bootstrap}'
    protocol: kafka
    description: A city's brokers. The sandbox's takes SASL/PLAIN.
    variables: {bootstrap: {default: '127.0.0.1:7402'}}
    security: [{type: plain}]
    bindings: {kafka: {schemaRegistryUrl: 'http://127.0.0.1:7400/registry', schemaRegistryVendor: confluent}}

channels:
  commands:
    address: twinbook.commands
    description: Commands of one partition reach a Set in order.
    messages:
      command: {$ref: '#/components/messages/Command'}
      jsonCommand: {$ref: '#/components/messages/JsonCommand'}
  replies:
    address: twinbook.replies
    description: In the city that took the command. Only a reply proves that a command is durable. One can come twice.
    messages:
      reply: {$ref: '#/components/messages/Reply'}
  events:
    address: twinbook.events
    description: One partition for each Set, in seq order and without holes. An event can come twice.
    messages:
      event: {$ref: '#/components/messages/Event'}
  deadLetters:
    address: twinbook.dead-letters
    messages:
      deadLetter: {$ref: '#/components/messages/DeadLetter'}

operations:
  takeCommand:
    action: receive
    channel: {$ref: '#/channels/commands'}
    reply: {channel: {$ref: '#/channels/replies'}}
  publishEvent:
    action: send
    channel: {$ref: '#/channels/events'}
  publishDeadLetter:
    action: send
    channel: {$ref: '#/channels/deadLetters'}

# A node serves each `$ref` to an .avsc file with that schema in its place.
components:
  messages:
    Command:
      summary: A command, in this schema or in any that Avro can resolve to it. The members of a batch have an empty id.
      contentType: application/vnd.apache.avro+binary
      correlationId: {location: '$message.payload#/id'}
      bindings: {kafka: {key: {type: string, description: The order or account.}, schemaIdLocation: payload}}
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: ../../../../../schemas/src/main/resources/dev/twinbook/schemas/avro/Command.avsc}
    JsonCommand:
      summary: The body of `POST /v1/commands`, as the OpenAPI document describes it.
      contentType: application/json
      bindings: {kafka: {key: {type: string, description: The order or account.}}}
      payload: {type: [object, array]}
    Reply:
      summary: '`pending` where a bank or another Set must answer, and then the final one.'
      contentType: application/vnd.apache.avro+binary
      correlationId: {location: '$message.payload#/id'}
      bindings: {kafka: {key: {type: string, description: The command's id.}, schemaIdLocation: payload}}
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: ../../../../../schemas/src/main/resources/dev/twinbook/schemas/avro/Reply.avsc}
    Event:
      summary: What happened, with the new state of all that it changed.
      contentType: application/vnd.apache.avro+binary
      bindings: {kafka: {key: {type: string, description: The Set's name.}, schemaIdLocation: payload}}
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: ../../../../../schemas/src/main/resources/dev/twinbook/schemas/avro/Event.avsc}
    DeadLetter:
      summary: A malformed record, with its own key, value and headers.
      contentType: application/octet-stream
      headers:
        type: object
        required: [twinbook.cause, twinbook.topic, twinbook.partition, twinbook.offset]
        properties:
          twinbook.cause: {type: string, description: 'What is wrong, naming the field.'}
          twinbook.topic: {type: string}
          twinbook.partition: {type: string}
          twinbook.offset: {type: string}
          twinbook.omitted: {type: string, description: Present when the key and value were too large to be copied.}

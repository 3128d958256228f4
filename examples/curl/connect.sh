# Two Bash functions that call a sandbox with curl and jq. Source this file: . examples/curl/connect.sh

url=$(jq -r 'first(.cities[]).http[0]' "${SANDBOX:-.twinbook}/sandbox.json")
token=$(jq -r .token "${SANDBOX:-.twinbook}/sandbox.json")

# call PATH [CURL_OPTION...]. The token stays out of curl's arguments, which other users of the machine can see.
call() {
  curl --silent --show-error --noproxy '*' --header @<(echo "Authorization: Bearer $token") "$url$1" "${@:2}"
}

# Sends the commands on standard input, one a line, as one array. It repeats that, with the same ids, until every
# reply is final.
send() {
  local commands replies try
  commands="[$(paste -s -d , -)]"
  for try in {1..150}; do
    replies=$(call /v1/commands --data-binary @- <<<"$commands") || replies='{"status": 503}'
    if jq -e 'if type == "array" then all(.status | IN("accepted", "rejected")) else .status | IN(429, 503) | not end' \
      <<<"$replies" >/dev/null; then
      jq -r 'if type == "array" then .[] | [.id, .status, .reason // empty] | join(" ") else error(.detail) end' <<<"$replies"
      return
    fi
    sleep 0.2
  done
  echo "no final reply after $try tries; it is safe to send the same commands again" >&2
  return 3
}

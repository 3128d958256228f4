<configuration>
  <include resource="dev/twinbook/app/log-${TWINBOOK_LOG_FORMAT:-text}.xml"/>
  <logger name="dev.twinbook" level="${TWINBOOK_LOG_LEVEL:-INFO}"/>
  <!-- Below this level the libraries print their settings, and repeat themselves for as long as a server is down. -->
  <root level="${TWINBOOK_LIBRARY_LOG_LEVEL:-ERROR}">
    <appender-ref ref="err"/>
  </root>
</configuration>

<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level [%thread] %logger{0} %msg%n%ex{12}</pattern>
    </encoder>
  </appender>
  <logger name="dev.twinbook" level="${TWINBOOK_LOG_LEVEL:-INFO}"/>
  <!-- Below this level the libraries print their settings, and repeat themselves for as long as a server is down. -->
  <root level="${TWINBOOK_LIBRARY_LOG_LEVEL:-ERROR}">
    <appender-ref ref="err"/>
  </root>
</configuration>

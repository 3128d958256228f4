<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0} %msg%n%ex{8}</pattern>
    </encoder>
  </appender>
  <logger name="dev.twinbook" level="WARN"/>
  <logger name="com.github.benmanes.caffeine" level="ERROR"/>
  <root level="ERROR">
    <appender-ref ref="err"/>
  </root>
</configuration>

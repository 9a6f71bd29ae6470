<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-acceptance</artifactId>
  <description>Tests that run the built command as users do, beside stock Hadoop.</description>

  <properties>
    <fetched>${project.build.directory}/fetched</fetched>
  </properties>

  <dependencies>
    <!-- The provided scope is the class path of stock Hadoop, the oracle. -->
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-streaming</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.avro</groupId><artifactId>avro</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.avro</groupId><artifactId>avro-mapred</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.orc</groupId><artifactId>orc-core</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.orc</groupId><artifactId>orc-mapreduce</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.hive</groupId><artifactId>hive-storage-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>com.google.protobuf</groupId><artifactId>protobuf-java</artifactId><scope>provided</scope></dependency>

    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-test-stores</artifactId></dependency>
    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.mariadb.jdbc</groupId><artifactId>mariadb-java-client</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.hsqldb</groupId><artifactId>hsqldb</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>stock-class-path</id>
            <phase>generate-resources</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputFile>${project.build.directory}/stock.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>fetch</id>
            <phase>generate-resources</phase>
            <goals><goal>copy</goal></goals>
            <configuration>
              <outputDirectory>${fetched}</outputDirectory>
              <artifactItems>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-mapreduce-examples</artifactId><version>2.7.2</version></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-mapreduce-examples</artifactId><version>3.4.2</version></artifactItem>
                <artifactItem><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>11.0.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId><version>2.2.3</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-annotations</artifactId><version>2.7.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-common</artifactId><version>2.7.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-hdfs</artifactId><version>2.7.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-mapreduce-client-core</artifactId><version>2.7.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId><version>1.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>commons-lang</groupId><artifactId>commons-lang</artifactId><version>2.6</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>commons-logging</groupId><artifactId>commons-logging</artifactId><version>1.2</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>log4j</groupId><artifactId>log4j</artifactId><version>1.2.17</version><outputDirectory>${fetched}/hadoop2</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-core</artifactId><version>1.2.1</version><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.avro</groupId><artifactId>avro</artifactId><version>1.7.7</version><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.avro</groupId><artifactId>avro-mapred</artifactId><version>1.7.7</version><classifier>hadoop1</classifier><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>org.codehaus.jackson</groupId><artifactId>jackson-mapper-asl</artifactId><version>1.9.13</version><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>org.codehaus.jackson</groupId><artifactId>jackson-core-asl</artifactId><version>1.9.13</version><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId><version>1.2</version><outputDirectory>${fetched}/hadoop1</outputDirectory></artifactItem>
                <artifactItem><groupId>org.apache.avro</groupId><artifactId>avro-tools</artifactId><version>1.7.7</version></artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
          <properties>
            <!-- Only the classes that ask for it, with @Execution, run side by side. -->
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled=true
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals><goal>integration-test</goal><goal>verify</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Orders the reactor. -Dprebuilt tests the product as it was last built. -->
    <profile>
      <id>build-the-product-first</id>
      <activation>
        <property><name>!prebuilt</name></property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.tablemr</groupId>
          <artifactId>tablemr-launcher</artifactId>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-samples</artifactId><scope>test</scope></dependency>
        <dependency>
          <groupId>io.tablemr</groupId>
          <artifactId>tablemr-release</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

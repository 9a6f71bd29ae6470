<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-table-store</artifactId>
  <description>Tables over JDBC: types, dialects, parallel scans, atomic publish.</description>

  <dependencies>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-base</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId></dependency>
    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>org.mariadb.jdbc</groupId><artifactId>mariadb-java-client</artifactId></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId></dependency>
    <dependency><groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId></dependency>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-test-stores</artifactId><scope>test</scope></dependency>
    <!-- Stands for the databases that have no dialect. -->
    <dependency><groupId>org.hsqldb</groupId><artifactId>hsqldb</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>

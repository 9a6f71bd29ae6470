<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-release</artifactId>
  <packaging>pom</packaging>
  <description>The release archive.</description>

  <!-- These order the reactor; the archive takes what they have built. -->
  <dependencies>
    <dependency>
      <groupId>io.tablemr</groupId>
      <artifactId>tablemr-launcher</artifactId>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-samples</artifactId></dependency>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-sample-color-count</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-sample-resolver</artifactId><version>${project.version}</version></dependency>
  </dependencies>

  <build>
    <finalName>tablemr-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>archive.xml</descriptor></descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

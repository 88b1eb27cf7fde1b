<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>poracle</groupId>
  <artifactId>poracle-bridge</artifactId>
  <version>0.2.0</version>
  <description>The part of Poracle that must run inside the JVM.</description>

  <properties>
    <!-- The bridge runs on the subject's own JDK, which for old projects may be 11. -->
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <lib.directory>${project.build.directory}/lib</lib.directory>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>net.sf.py4j</groupId>
      <artifactId>py4j</artifactId>
      <version>0.10.9.9</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <!-- The launcher must match the subject's engine, so it comes from the subject's classpath.
         Version 6 is built for Java 17. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>1.14.4</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>poracle-bridge</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireMavenVersion>
                  <version>3.10</version>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- Concatenation through invokedynamic adds tens of milliseconds to every JVM start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.7.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <outputDirectory>${lib.directory}</outputDirectory>
          <archive>
            <manifest>
              <mainClass>poracle.toolchain.Toolchain</mainClass>
            </manifest>
            <manifestEntries>
              <Class-Path>asm.jar asm-tree.jar py4j.jar</Class-Path>
              <!-- The first is for the toolchain, in which an agent named by an option would rule out the class-data archive. -->
              <Launcher-Agent-Class>poracle.guard.Guard</Launcher-Agent-Class>
              <Premain-Class>poracle.guard.Guard</Premain-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
              <!-- Old tests and mocking libraries reflect on these. -->
              <Add-Opens>java.base/java.lang java.base/java.lang.reflect java.base/java.util java.base/java.io java.base/java.text java.base/java.math java.base/java.util.concurrent</Add-Opens>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${lib.directory}</outputDirectory>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

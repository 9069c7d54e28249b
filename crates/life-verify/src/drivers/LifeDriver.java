import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Collectors;

/** Runs Solution.java on each board from stdin. See ../solution.rs for the protocol. */
final class LifeDriver {
    private static final int HAS_NO_SOLUTION = 67;
    private static final int SHOWN_FRAMES = 8;
    private static final long STACK_BYTES = 64L << 20;

    private LifeDriver() {}

    /** A solution method and the class to call it on, which may inherit the method. */
    private static final class Entry {
        final Class<?> owner;
        final Method method;

        Entry(Class<?> owner, Method method) {
            this.owner = owner;
            this.method = method;
        }

        String label() {
            return owner.getName().replace('$', '.') + "." + method.getName();
        }
    }

    /** Runs the solution whose index is the first command-line argument. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        List<Entry> entries = findEntries(Files.readAllLines(Paths.get("methods.txt")));
        if (entries.isEmpty()) {
            System.err.println("there is no method gameOfLife(int[][] board)");
            System.exit(HAS_NO_SOLUTION);
        }
        Entry entry = entries.get(Integer.parseInt(arguments[0]));
        String labels = entries.stream().map(Entry::label).collect(Collectors.joining("\t"));
        new Thread(null, () -> answer(labels, entry), "solution", STACK_BYTES).start();
    }

    private static void answer(String labels, Entry entry) {
        PrintStream output = System.out;
        send(output, labels);
        BufferedReader input =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        input.lines().map(LifeDriver::parse).forEach(board -> {
            Object returned = call(entry, board);
            int isAnother = returned != null && returned != board ? 1 : 0;
            send(output, isAnother + " " + Arrays.deepToString(board));
        });
    }

    private static void send(PrintStream output, String message) {
        output.print("@life-verify " + message + " @end\n");
        output.flush();
    }

    /** Finds the named methods in every compiled class, as the class may have any name. */
    private static List<Entry> findEntries(List<String> names) throws ClassNotFoundException {
        String[] files = new File(".").list((folder, name) -> name.endsWith(".class"));
        Arrays.sort(files);
        List<Entry> entries = new ArrayList<>();
        for (String file : files) {
            String className = file.substring(0, file.length() - ".class".length());
            Class<?> owner = Class.forName(className, false, LifeDriver.class.getClassLoader());
            for (String name : names) {
                Method method = findMethod(owner, name);
                if (method != null && canCall(owner, method)) {
                    entries.add(new Entry(owner, method));
                }
            }
        }
        return entries;
    }

    /** Returns the declared or inherited method with this name, or null if there is none. */
    private static Method findMethod(Class<?> owner, String name) {
        if (owner == null) {
            return null;
        }
        try {
            return owner.getDeclaredMethod(name, int[][].class);
        } catch (NoSuchMethodException notDeclaredHere) {
            return findMethod(owner.getSuperclass(), name);
        }
    }

    private static boolean canCall(Class<?> owner, Method method) {
        if (Modifier.isStatic(method.getModifiers())) {
            return method.getDeclaringClass() == owner;
        }
        boolean isLocal = owner.isAnonymousClass() || owner.isLocalClass();
        return !isLocal && !Modifier.isAbstract(owner.getModifiers());
    }

    /** Creates an instance of a class, first instantiating the outer class of an inner class. */
    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor(type.getEnclosingClass());
            constructor.setAccessible(true);
            return constructor.newInstance(instantiate(type.getEnclosingClass()));
        }
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static int[][] parse(String line) {
        StringTokenizer numbers = new StringTokenizer(line);
        int rows = Integer.parseInt(numbers.nextToken());
        int columns = Integer.parseInt(numbers.nextToken());
        int[][] board = new int[rows][columns];
        for (int[] row : board) {
            for (int column = 0; column < columns; column++) {
                row[column] = Integer.parseInt(numbers.nextToken());
            }
        }
        return board;
    }

    private static Object call(Entry entry, int[][] board) {
        try {
            boolean isStatic = Modifier.isStatic(entry.method.getModifiers());
            entry.method.setAccessible(true);
            return entry.method.invoke(isStatic ? null : instantiate(entry.owner), (Object) board);
        } catch (ReflectiveOperationException | ExceptionInInitializerError error) {
            Throwable thrown = error.getCause() == null ? error : error.getCause();
            System.err.println(thrown);
            Arrays.stream(thrown.getStackTrace())
                    .limit(SHOWN_FRAMES)
                    .forEach(frame -> System.err.println("  at " + frame));
            System.exit(1);
            return null;
        }
    }
}

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.StringTokenizer;

/** Runs Solution.java on each board from stdin. See language.rs for the protocol. */
final class LifeDriver {
    private static final int CANNOT_LOAD = 65;
    private static final int SHOWN_FRAMES = 8;

    private LifeDriver() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        PrintStream output = System.out;
        Method method = findMethod();
        BufferedReader input =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            int[][] board = parse(line);
            Object returned = call(method, board);
            int isAnother = returned != null && returned != board ? 1 : 0;
            output.print("@life-verify " + isAnother + " " + Arrays.deepToString(board) + " @end\n");
            output.flush();
        }
    }

    /** The class may have any name, so all that were compiled are searched, Solution first. */
    private static Method findMethod() throws ClassNotFoundException {
        Method found = null;
        for (String file : new File(".").list((folder, name) -> name.endsWith(".class"))) {
            String name = file.substring(0, file.length() - ".class".length());
            try {
                Method method = Class.forName(name).getDeclaredMethod("gameOfLife", int[][].class);
                if (found == null || "Solution".equals(name)) {
                    found = method;
                }
            } catch (NoSuchMethodException notThisClass) {
                continue;
            }
        }
        if (found == null) {
            System.err.println("there is no method gameOfLife(int[][] board)");
            System.exit(CANNOT_LOAD);
        }
        found.setAccessible(true);
        return found;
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

    private static Object call(Method method, int[][] board) throws ReflectiveOperationException {
        try {
            Object solution = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                solution = constructor.newInstance();
            }
            return method.invoke(solution, (Object) board);
        } catch (InvocationTargetException thrown) {
            System.err.println(thrown.getCause());
            Arrays.stream(thrown.getCause().getStackTrace())
                    .limit(SHOWN_FRAMES)
                    .forEach(frame -> System.err.println("  at " + frame));
            System.exit(1);
            return null;
        }
    }
}

/* Placing the daemon, and finding each core's PMU, in sysfs trees laid out as real machines'. */
#include "helpers.h"
#include "host/core_type.h"
#include "host/topology.h"

static int make_sysfs(void **state)
{
    *state = make_temporary_folder();
    return 0;
}

static int remove_sysfs(void **state)
{
    AUTO_FREE char *sysfs = *state;
    return remove_tree(sysfs);
}

/* Takes the path over. */
static void put(char *path, const char *text)
{
    write_file_and_folders(path, text);
    free(path);
}

static cpu_set_t cores(const char *list)
{
    cpu_set_t set;
    assert_true(core_list_parse(list, &set));
    return set;
}

static void put_physical_core(const char *sysfs, const char *threads)
{
    cpu_set_t set = cores(threads);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &set))
            put(xasprintf("%s/devices/system/cpu/cpu%d/topology/thread_siblings_list", sysfs, core),
                threads);
}

static void put_pmu(const char *sysfs, const char *name, const char *type, const char *cpus)
{
    put(xasprintf("%s/bus/event_source/devices/%s/type", sysfs, name), type);
    if (cpus)
        put(xasprintf("%s/bus/event_source/devices/%s/cpus", sysfs, name), cpus);
}

static void assert_placed(const char *sysfs, const char *allowed, const char *requested,
                          const char *measuring, const char *housekeeping, bool shared)
{
    cpu_set_t mask = cores(allowed), asked = cores(requested ? requested : "0");
    struct placement placement = topology_place(sysfs, &mask, requested ? &asked : NULL);
    cpu_set_t expected[] = {cores(measuring), cores(housekeeping)};
    assert_true(CPU_EQUAL(&placement.measuring, &expected[0]));
    assert_true(CPU_EQUAL(&placement.housekeeping, &expected[1]));
    assert_int_equal(placement.shared, shared);
}

static void lists_are_read_strictly(void **state)
{
    (void)state;
    cpu_set_t set = cores("1, 4-6,1023\n");
    assert_true(CPU_COUNT(&set) == 5 && CPU_ISSET(5, &set) && CPU_ISSET(1023, &set));
    const char *bad[] = {"", "1,", "-1", "3-1", "1-2-3", "1024", "one", "1 2"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(core_list_parse(bad[i], &set));
}

static void siblings_of_measuring_cores_stay_idle(void **state)
{
    const char *sysfs = *state, *physical[] = {"0,4\n", "1,5\n", "2,6\n", "3,7\n"};
    for (size_t i = 0; i < COUNT_OF(physical); i++)
        put_physical_core(sysfs, physical[i]);
    assert_placed(sysfs, "0-7", NULL, "1-3", "0,4", false);
    assert_placed(sysfs, "2-3,6-7", NULL, "3", "2,6", false);
    assert_placed(sysfs, "0-7", "5", "5", "0,2-4,6-7", false);
    assert_placed(sysfs, "0,4", "3", "3", "0,4", false); /* an isolated core */
    assert_placed(sysfs, "1,5", NULL, "1", "5", true);
    assert_placed(sysfs, "2", NULL, "2", "2", true);
}

static void assert_pmu(const char *sysfs, const char *prefix, int core, uint32_t type, bool several)
{
    struct core_pmu pmu = topology_core_pmu(sysfs, prefix, core);
    assert_true(pmu.present);
    assert_int_equal(pmu.type, type);
    assert_int_equal(pmu.one_of_several, several);
}

/* A Core i9-12900K: eight P-cores of two threads, then eight E-cores. */
static void each_type_of_a_hybrid_has_its_pmu(void **state)
{
    const char *sysfs = *state;
    for (int core = 0; core < 16; core += 2) {
        AUTO_FREE char *threads = xasprintf("%d-%d\n", core, core + 1);
        put_physical_core(sysfs, threads);
    }
    put_pmu(sysfs, "cpu_core", "4\n", "0-15\n");
    put_pmu(sysfs, "cpu_atom", "10\n", "16-23\n");
    put_pmu(sysfs, "uncore_imc_0", "17\n", "0-23\n");
    assert_placed(sysfs, "0-23", NULL, "2,4,6,8,10,12,14,16-23", "0-1", false);
    assert_pmu(sysfs, "cpu_", 15, 4, true);
    assert_pmu(sysfs, "cpu_", 16, 10, true);
}

static void big_and_little_arm_cores_have_theirs(void **state)
{
    put_pmu(*state, "armv8_cortex_a55", "8\n", "0-3\n");
    assert_pmu(*state, "armv", 0, 8, false);
    put_pmu(*state, "armv8_cortex_a76", "9\n", "4-7\n");
    assert_pmu(*state, "armv", 4, 9, true);
}

static void a_guest_may_have_none(void **state)
{
    put_pmu(*state, "software", "1\n", NULL);
    assert_false(topology_core_pmu(*state, "cpu_", 0).present);
    put_pmu(*state, "cpu", "4\n", NULL);
    assert_pmu(*state, "cpu_", 0, 4, false);
}

static void put_arm_core(const char *sysfs, int core, const char *midr, const char *capacity)
{
    put(xasprintf("%s/devices/system/cpu/cpu%d/regs/identification/midr_el1", sysfs, core), midr);
    if (capacity)
        put(xasprintf("%s/devices/system/cpu/cpu%d/cpu_capacity", sysfs, core), capacity);
}

static void arm_designs_are_ranked_by_capacity(void **state)
{
    put_arm_core(*state, 0, "0x00000000411fd461\n", "280\n");  /* Cortex-A510 */
    put_arm_core(*state, 1, "0x00000000411fd4d0\n", "855\n");  /* A715 */
    put_arm_core(*state, 2, "0x00000000411fd4d0\n", "500\n");  /* the same, at a lower clock */
    put_arm_core(*state, 3, "0x00000000412fd470\n", "800\n");  /* A710 */
    put_arm_core(*state, 5, "0x00000000411fd4e0\n", "1024\n"); /* X3 */
    assert_int_equal(core_type_from_sysfs(*state, 5), CORE_TYPE_PERFORMANCE);
    assert_int_equal(core_type_from_sysfs(*state, 1), CORE_TYPE_EFFICIENCY);
    assert_int_equal(core_type_from_sysfs(*state, 2), CORE_TYPE_EFFICIENCY);
    assert_int_equal(core_type_from_sysfs(*state, 3), CORE_TYPE_LOW_POWER);
    assert_int_equal(core_type_from_sysfs(*state, 0), CORE_TYPE_LOW_POWER);
}

static void only_another_design_makes_a_hybrid(void **state)
{
    assert_int_equal(core_type_from_sysfs(*state, 0), CORE_TYPE_UNIFORM);
    put_arm_core(*state, 0, "0x00000000412fd050\n", NULL);
    put_arm_core(*state, 1, "0x00000000411fd051\n", NULL); /* another revision of the A55 */
    assert_int_equal(core_type_from_sysfs(*state, 0), CORE_TYPE_UNIFORM);
    put_arm_core(*state, 2, "0x00000000414fd0b0\n", NULL); /* A76 */
    assert_int_equal(core_type_from_sysfs(*state, 0), CORE_TYPE_EFFICIENCY);
    assert_int_equal(core_type_from_sysfs(*state, 2), CORE_TYPE_PERFORMANCE);
}

#define IN_SYSFS(test) cmocka_unit_test_setup_teardown(test, make_sysfs, remove_sysfs)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_read_strictly),
        IN_SYSFS(siblings_of_measuring_cores_stay_idle),
        IN_SYSFS(each_type_of_a_hybrid_has_its_pmu),
        IN_SYSFS(big_and_little_arm_cores_have_theirs),
        IN_SYSFS(arm_designs_are_ranked_by_capacity),
        IN_SYSFS(only_another_design_makes_a_hybrid),
        IN_SYSFS(a_guest_may_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

:- module(vs_clause_sample,
          [ new_problem/5,              % +Search, +Head, +Positives, +Negatives, -Problem
            with_example/3,             % +Problem0, +Example, -Problem
            problem_world/2,            % +Problem, -World
            problem_sample/3,           % +Problem, -Positives, -Negatives
            sampled/1,                  % +Problem
            resampling/1,               % :Goal
            confirm/2,                  % +Problem, +Bodies
            mistakes/5,                 % +Problem, +Bodies, +Most, -Missed, -Admitted
            problem_clause/3            % +Problem, +Body, -Clause
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, select/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(pace, [tick/0]).
:- use_module(search).
:- use_module(world, [new_world/4]).

:- set_prolog_flag(optimise, true).

:- meta_predicate resampling(0).

/** <module> Search on a sample, confirm on every example

What is best for a sample, and fits all the examples, is best for them all.
An answer that does not fit adds its mistakes to the sample, and the search
starts again. Every answer is confirmed by plain proof, with no tables.

A *problem* is problem(Search, Head, Positives, Negatives, Sample). Its head is
Atom-Variables, with any constants chosen, and its examples match Atom.
*/

%!  new_problem(+Search, +Head, +Positives, +Negatives, -Problem) is det.

new_problem(Search, Head, Positives, Negatives0, Problem) :-
    Head = Atom-Variables,
    (   Atom =.. [_|Arguments],
        Arguments == Variables
    ->  Negatives = Negatives0
    ;   include(subsumes_term(Atom), Negatives0, Negatives)
    ),
    length(Positives, Plus),
    length(Negatives, Minus),
    get_dict(sample_size, Search, Most),
    (   Plus + Minus =< Most
    ->  Some-Others = Positives-Negatives
    ;   Few is 1 + Most // 2,
        spread(Positives, Few, Some),
        spread(Negatives, Few, Spread),
        with_near_misses(Head, Some, Negatives, Spread, Others)
    ),
    Problem = problem(Search, Head, Positives, Negatives, _),
    set_sample(Problem, Some, Others).

%!  with_example(+Problem0, +Example, -Problem) is semidet.
%
%   Problem also has Example, which is signed, and has it in its sample. Fails if
%   Example does not match the head.

with_example(problem(Search, Head, Positives0, Negatives0, sample(_, Some0, Others0, _)),
             Example, Problem) :-
    Head = Atom-_,
    arg(1, Example, New),
    subsumes_term(Atom, New),
    ( Example = +_ -> Plus-Minus = [New]-[] ; Plus-Minus = []-[New] ),
    maplist(append, [Plus, Plus, Minus, Minus], [Positives0, Some0, Negatives0, Others0],
            [Positives, Some, Negatives, Others]),
    Problem = problem(Search, Head, Positives, Negatives, _),
    set_sample(Problem, Some, Others).

% A negative that differs from a positive in one argument shows that a clause must use that one.
with_near_misses(Head, Positives, Negatives, Sample0, Sample) :-
    findall(Miss,
            (   Head = _-[_, _|_],
                copy_term(Head, Atom-Variables),
                select(_, Variables, Others),
                near_miss(Positives, Atom-Others, Negatives, Miss)
            ),
            Misses),
    append(Sample0, Misses, All),
    list_to_set(All, Sample).

% To look in vain takes longest, so it is done only once.
near_miss([Positive|Positives], Pattern, Negatives, Miss) :-
    copy_term(Pattern, Positive-Values),
    copy_term(Pattern, Near-Values),
    memberchk(Near, Negatives),
    (   Miss = Near
    ;   near_miss(Positives, Pattern, Negatives, Miss)
    ).

spread(List, Most, Some) :-
    length(List, Length),
    (   Length =< Most
    ->  Some = List
    ;   Array =.. [list|List],
        % A large prime stride does not fall in step with sorted examples.
        findall(Place, ( between(1, Most, Count), Place is Count * 2654435761 mod Length + 1 ),
                Places0),
        sort(Places0, Places),
        findall(Element, ( member(Place, Places), arg(Place, Array, Element) ), Some)
    ).

set_sample(Problem, Positives, Negatives) :-
    Problem = problem(Search, Atom-Variables, _, _, _),
    Values =.. [values|Variables],
    findall(Values, member(Atom, Positives), Plus),
    findall(Values, member(Atom, Negatives), Minus),
    new_world(Search, Plus, Minus, World),
    statistics(inferences, Start),
    nb_setarg(5, Problem, sample(World, Positives, Negatives, Start)).

%!  problem_world(+Problem, -World) is det.
%!  problem_sample(+Problem, -Positives, -Negatives) is det.

problem_world(problem(_, _, _, _, sample(World, _, _, _)), World).

problem_sample(problem(_, _, _, _, sample(_, Positives, Negatives, _)), Positives, Negatives).

%!  sampled(+Problem) is semidet.
%
%   The sample lacks some of the examples.

sampled(problem(_, _, Positives, Negatives, sample(World, _, _, _))) :-
    length(Positives, Plus),
    length(Negatives, Minus),
    arg(2, World, Width),
    Width < Plus + Minus.

%!  resampling(:Goal) is semidet.
%
%   As once(Goal), but start again whenever confirm/2 enlarges a sample.

resampling(Goal) :-
    catch(Goal, resampled, resampling(Goal)),
    !.

%!  confirm(+Problem, +Bodies) is det.
%
%   The program of these Bodies, which fits the sample, fits every example.

confirm(Problem, Bodies) :-
    mistakes(Problem, Bodies, 1000, Missed, Admitted),
    (   Missed-Admitted == []-[]
    ->  true
    ;   Problem = problem(_, Head, _, All, sample(World, Positives0, Negatives0, Start)),
        arg(2, World, Width),
        statistics(inferences, Now),
        % The more that starting again costs, the more mistakes are taken at once.
        Extra is min((Now - Start) // 100_000, Width),
        enlarge(Positives0, Missed, Extra, Positives),
        enlarge(Negatives0, Admitted, Extra, Negatives1),
        append(Positives0, Added, Positives),
        with_near_misses(Head, Added, All, Negatives1, Negatives),
        set_sample(Problem, Positives, Negatives),
        throw(resampled)
    ).

enlarge(Sample0, Wrong, Extra, Sample) :-
    length(Sample0, Length),
    Most is 1 + Length // 4 + Extra,
    spread(Wrong, Most, Added),
    (   member(Example, Added),
        memberchk(Example, Sample0)
    ->  throw(error(background_error(Example, unsteady), _))
    ;   append(Sample0, Added, Sample)
    ).

%!  mistakes(+Problem, +Bodies, +Most, -Missed, -Admitted) is det.
%
%   Missed are positives that no body covers, and Admitted are negatives that
%   one does: at Most so many of each.

mistakes(problem(Search, Head, Positives, Negatives, _), Bodies, Most, Missed, Admitted) :-
    get_dict(code, Search, Code),
    fresh_number(Search, Id),
    forall(member(Body, Bodies),
           (   body_goals(Search, Head, Body, Atom, Parts),
               foldl(add_part(Search), Parts, Calls, true),
               assertz(Code:(covers(Id, Atom) :- Calls))
           )),
    Check = check(Code, Id),
    findall(Example, limit(Most, judged(Positives, Check, false, Example)), Missed),
    findall(Example, limit(Most, judged(Negatives, Check, true, Example)), Admitted),
    retractall(Code:covers(Id, _)).

judged(Examples, Check, Truth, Example) :-
    judged(Examples, 0, Check, Truth, Example).

judged([Example0|Examples], Count0, Check, Truth, Example) :-
    Check = check(Code, Id),
    (   Count0 /\ 255 =:= 0
    ->  tick
    ;   true
    ),
    Count is Count0 + 1,
    (   (   Code:covers(Id, Example0)
        ->  Truth == true
        ;   Truth == false
        )
    ->  (   Example = Example0
        ;   judged(Examples, Count, Check, Truth, Example)
        )
    ;   judged(Examples, Count, Check, Truth, Example)
    ).

% A part that fails is not tried again for another solution of an earlier one.
add_part(Search, Goals, ((Calls -> true), Rest), Rest) :-
    foldl(add_call(Search), Goals, Calls, true).

add_call(Search, Number-Goal, (Call, Rest), Rest) :-
    guarded(Search, Number, Goal, Call).

%!  problem_clause(+Problem, +Body, -Clause) is det.
%
%   Clause is Atom-Goals, with Prolog's variables.

problem_clause(problem(Search, Head, _, _, _), Body, Atom-Goals) :-
    body_goals(Search, Head, Body, Atom, Parts),
    append(Parts, Pairs),
    maplist(arg(2), Pairs, Goals).

body_goals(Search, Head, Body, Atom, Parts) :-
    copy_term(Head, Atom-Given),
    maplist(part_goals(Search, Given), Body, Parts).

part_goals(Search, Given, Literals, Goals) :-
    get_dict(max_vars, Search, Most),
    length(All, Most),
    append(Given, _, All),
    Variables =.. [v|All],
    maplist(numbered_goal(Search, Variables), Literals, Goals).

numbered_goal(Search, Variables, Literal, Number-Goal) :-
    Literal = l(Number, _),
    literal_goal(Search, Literal, Variables, Goal).
